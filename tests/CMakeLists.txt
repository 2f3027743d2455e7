find_library(CMOCKA_LIBRARY cmocka REQUIRED)

function(jogak_add_test folder name)
  add_executable(test_${name} ${folder}/test_${name}.c)
  target_link_libraries(test_${name} PRIVATE jogak_support ${CMOCKA_LIBRARY} ${ARGN})
  add_test(NAME ${folder}.${name} COMMAND test_${name})
endfunction()

jogak_add_test(library interface example_solution)
jogak_add_test(library memory)
jogak_add_test(library model)
jogak_add_test(library polyominoes)
jogak_add_test(library threads Threads::Threads -Wl,--wrap=pthread_create)
