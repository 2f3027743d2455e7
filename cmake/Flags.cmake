# The language level, warnings and sanitizers for everything in this project.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2
                    "$<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes;-Wstrict-prototypes>")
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
