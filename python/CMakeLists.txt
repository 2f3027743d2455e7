# The jogak package. It can be imported from this folder of the build tree; pip makes a wheel of it.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

set(package ${CMAKE_CURRENT_BINARY_DIR}/jogak)
file(MAKE_DIRECTORY ${package})
file(GLOB layer CONFIGURE_DEPENDS jogak/*.py jogak/*.pyi jogak/py.typed)
foreach(file ${layer})
  configure_file(${file} ${package} COPYONLY)
endforeach()

Python_add_library(jogak_python MODULE src/array.c src/call.c src/canvas.c src/census.c src/grid.c
                   src/job.c src/label.c src/mask.c src/match.c src/module.c src/sheet.c)
target_compile_definitions(jogak_python PRIVATE Py_LIMITED_API=0x030B0000)
target_link_libraries(jogak_python PRIVATE jogak_scene)
set_target_properties(jogak_python PROPERTIES OUTPUT_NAME _core SUFFIX .abi3.so
                      LIBRARY_OUTPUT_DIRECTORY ${package} C_VISIBILITY_PRESET hidden)
set_target_properties(jogak_contest jogak_judge jogak_scene PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Another libjogak in the same process must not stand in for this one.
target_link_options(jogak_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

if(SKBUILD)
  install(TARGETS jogak_python DESTINATION jogak)
endif()

if(JOGAK_BENCH)
  add_library(jogak_floor MODULE ${PROJECT_SOURCE_DIR}/bench/python_floor.c)
  target_link_libraries(jogak_floor PRIVATE jogak::jogak)
endif()

# A sanitizer's runtime has to be loaded first, which a stock Python does not do.
if(JOGAK_TESTS AND NOT JOGAK_SANITIZE)
  foreach(name docs grids results threads)
    add_test(NAME python.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests
             COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider test_${name}.py)
    set_tests_properties(python.${name} PROPERTIES ENVIRONMENT
      "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};PYTHONDONTWRITEBYTECODE=1")
  endforeach()
endif()
