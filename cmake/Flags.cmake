# The language level, warnings and sanitizers for everything in this project.

set(least_GNU 16)
set(least_Clang 22)
if(CMAKE_C_COMPILER_VERSION VERSION_LESS "${least_${CMAKE_C_COMPILER_ID}}")
  message(FATAL_ERROR "jogak needs GCC ${least_GNU} or Clang ${least_Clang}, and ${CMAKE_C_COMPILER} is "
                      "version ${CMAKE_C_COMPILER_VERSION}. Name another in CC, and use a new build folder.")
endif()

foreach(language C CXX)
  set(CMAKE_${language}_STANDARD 23)
  set(CMAKE_${language}_STANDARD_REQUIRED ON)
  set(CMAKE_${language}_EXTENSIONS OFF)
endforeach()
add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(JOGAK_WERROR)
  add_compile_options(-Werror)
endif()

if(JOGAK_SANITIZE)
  add_compile_options(-fsanitize=${JOGAK_SANITIZE} -fno-sanitize-recover=all -g)
  add_compile_definitions(JOGAK_SANITIZED)
  add_link_options(-fsanitize=${JOGAK_SANITIZE})
endif()
if(JOGAK_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
