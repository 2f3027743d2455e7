# Shared by the tests, the fuzzers and the benchmark.
add_library(jogak_support STATIC agree.c bitmap.c model.c workloads.c)
target_include_directories(jogak_support PUBLIC .)
target_link_libraries(jogak_support PUBLIC jogak::jogak)
