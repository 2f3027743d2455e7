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

# context.c asks the processor for the same features.
set(instruction_sets baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
  list(APPEND instruction_sets avx2 avx512)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512_flags ${avx2_flags} -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi2 -mavx512bitalg
                   -mavx512vpopcntdq -mprefer-vector-width=512)
  add_compile_definitions(JOGAK_HAS_X86_KERNELS)
endif()

function(jogak_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ${is_shared} C_VISIBILITY_PRESET hidden)
endfunction()

# Compiles the core once and the kernel for each instruction set, and lists them all in `objects`.
function(jogak_compile name)
  jogak_add_objects(${name}_core ${core_sources})
  target_compile_definitions(${name}_core PRIVATE ${ARGN})
  set(objects $<TARGET_OBJECTS:${name}_core>)
  foreach(set ${instruction_sets})
    jogak_add_objects(${name}_${set} ${kernel_sources})
    target_compile_definitions(${name}_${set} PRIVATE KERNEL_NAME=${set} ${ARGN})
    target_compile_options(${name}_${set} PRIVATE ${${set}_flags})
    list(APPEND objects $<TARGET_OBJECTS:${name}_${set}>)
  endforeach()
  set(objects ${objects} PARENT_SCOPE)
endfunction()

# See tuning.h. A program that links these objects takes nothing from the real library.
if(JOGAK_TESTS OR JOGAK_FUZZ)
  jogak_compile(jogak_tiny JOGAK_TINY_SIZES)
  foreach(part core ${instruction_sets})
    set_target_properties(jogak_tiny_${part} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endforeach()
  add_library(jogak_tiny INTERFACE)
  target_sources(jogak_tiny INTERFACE ${objects})
endif()

jogak_compile(jogak)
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
