# Shared by the tests, the fuzzers and the benchmark.
add_library(jogak_support STATIC agree.c bitmap.c model.c workloads.c)
target_include_directories(jogak_support PUBLIC .)
target_link_libraries(jogak_support PUBLIC jogak::jogak)

if(JOGAK_COMMAND)
  add_library(jogak_forms STATIC forms.c)
  target_link_libraries(jogak_forms PUBLIC jogak_support jogak_read)
endif()

# The contest has an older C, and gives a solution no header to be declared in.
add_library(example_solution STATIC ${PROJECT_SOURCE_DIR}/examples/solution.c)
set_target_properties(example_solution PROPERTIES C_STANDARD 17)
target_compile_options(example_solution PRIVATE -Wno-missing-prototypes)
