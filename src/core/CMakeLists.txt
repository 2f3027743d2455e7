# libjogak. The static and the shared library are made of the same objects.

set(is_shared ON)
if(JOGAK_WASM)
  set(is_shared OFF)
endif()

set(core_sources array.c census.c compatibility.c context.c corners.c form.c grid.c jobs.c key.c
                 progress.c regions.c results.c scan.c worker.c)
set(kernel_sources band.c bits.c canonical.c claims.c drafts.c extremes.c figures.c frames.c
                   handles.c harvest.c label.c outlines.c pack.c patch_forms.c patches.c peel.c
                   pillars.c recognise.c runs.c seams.c seeds.c slab.c strands.c tally.c tangle.c
                   tiles.c trace.c windows.c)
list(TRANSFORM kernel_sources PREPEND kernel/)

function(jogak_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ${is_shared} C_VISIBILITY_PRESET hidden)
  set(objects ${objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

macro(jogak_add_kernel set)
  jogak_add_objects(jogak_kernel_${set} ${kernel_sources})
  target_compile_definitions(jogak_kernel_${set} PRIVATE KERNEL_NAME=${set})
  target_compile_options(jogak_kernel_${set} PRIVATE ${ARGN})
endmacro()

# See tuning.h. A program that links these objects takes nothing from the real library.
if(JOGAK_TESTS OR JOGAK_FUZZ)
  jogak_add_objects(jogak_tiny ${core_sources} ${kernel_sources})
  target_compile_definitions(jogak_tiny PRIVATE JOGAK_TINY_SIZES KERNEL_NAME=baseline)
  set_target_properties(jogak_tiny PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

set(objects "")
jogak_add_objects(jogak_core ${core_sources})
jogak_add_kernel(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
  jogak_add_kernel(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  target_compile_definitions(jogak_core PRIVATE JOGAK_HAS_AVX2_KERNEL)
endif()

add_library(jogak_static STATIC ${objects})
add_library(jogak::jogak ALIAS jogak_static)
if(JOGAK_WASM)
  target_include_directories(jogak_static INTERFACE ${PROJECT_SOURCE_DIR}/include)
  return()
endif()

find_package(Threads REQUIRED)
add_library(jogak_shared SHARED ${objects})
set_target_properties(jogak_static PROPERTIES EXPORT_NAME jogak)
set_target_properties(jogak_shared PROPERTIES EXPORT_NAME shared VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library jogak_static jogak_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME jogak)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE Threads::Threads)
endforeach()
add_library(jogak::shared ALIAS jogak_shared)
