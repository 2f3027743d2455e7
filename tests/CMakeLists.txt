find_library(CMOCKA_LIBRARY cmocka REQUIRED)

function(jogak_add_test folder name)
  add_executable(test_${name} ${folder}/test_${name}.c)
  target_link_libraries(test_${name} PRIVATE jogak_support ${CMOCKA_LIBRARY} ${ARGN})
  add_test(NAME ${folder}.${name} COMMAND test_${name})
endfunction()

jogak_add_test(library interface example_solution)
jogak_add_test(library keys)
jogak_add_test(library memory)
jogak_add_test(library model)
jogak_add_test(library polyominoes)
jogak_add_test(library tiny jogak_tiny)
jogak_add_test(library threads Threads::Threads -Wl,--wrap=pthread_create)

if(JOGAK_COMMAND)
  jogak_add_test(reader forms jogak_forms)

  find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
  add_executable(print_cases reader/print_cases.c)
  target_link_libraries(print_cases PRIVATE jogak_read_text)
  add_test(NAME reader.properties WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/reader
           COMMAND ${PYTEST} -q -p no:cacheprovider test_properties.py)
  set_tests_properties(reader.properties PROPERTIES ENVIRONMENT
    "PRINT_CASES=$<TARGET_FILE:print_cases>;PYTHONDONTWRITEBYTECODE=1")

  foreach(name check docs gen hints images input limits promises shapes show solve verdicts)
    add_test(NAME command.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/command
             COMMAND ${PYTEST} -q -p no:cacheprovider test_${name}.py)
    set_tests_properties(command.${name} PROPERTIES ENVIRONMENT
      "JOGAK=$<TARGET_FILE:jogak_command>;JOGAK_SANITIZE=${JOGAK_SANITIZE};PYTHONDONTWRITEBYTECODE=1")
  endforeach()
  # The longest start first.
  set_tests_properties(command.hints command.verdicts PROPERTIES COST 100)
endif()
