# Running solutions. Each folder in languages/ is a language: language.c describes it, and its other
# files become arrays of bytes, which a check writes into its scratch folder.

file(GLOB descriptions CONFIGURE_DEPENDS languages/*/language.c)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/languages languages/*/*)
list(FILTER files EXCLUDE REGEX "/(language\\.c|ways\\.h|__pycache__)$")

set(declarations "")
set(entries "")
foreach(description ${descriptions})
  cmake_path(GET description PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  string(APPEND declarations "extern const struct language ${name}_language;\n")
  string(APPEND entries "&${name}_language, ")
endforeach()
file(CONFIGURE OUTPUT languages.c CONTENT
     "#include \"language.h\"\n${declarations}const struct language *const languages[] = {${entries}nullptr};\n")

set(arrays "")
set(entries "")
foreach(file ${files})
  string(MAKE_C_IDENTIFIER ${file} array)
  string(REPLACE "/" "\", \"" names ${file})
  string(APPEND arrays "static const unsigned char ${array}[] = {\n#embed \"${CMAKE_CURRENT_SOURCE_DIR}/languages/${file}\"\n};\n")
  string(APPEND entries "{\"${names}\", ${array}, sizeof ${array}},\n")
endforeach()
file(CONFIGURE OUTPUT language_files.c @ONLY CONTENT
     "#include \"workspace.h\"\n@arrays@const struct language_file language_files[] = {\n@entries@{}};\n")

# The descriptions alone are plain data, which any front end can link.
add_library(jogak_languages STATIC language.c ${descriptions} ${CMAKE_CURRENT_BINARY_DIR}/languages.c)
target_include_directories(jogak_languages PRIVATE .)
target_link_libraries(jogak_languages PUBLIC jogak_judge)
if(JOGAK_WASM OR NOT JOGAK_COMMAND)
  return()
endif()

add_library(jogak_run STATIC child.c descendants.c messages.c runner.c workspace.c
            ${CMAKE_CURRENT_BINARY_DIR}/language_files.c)
target_compile_definitions(jogak_run PRIVATE _GNU_SOURCE)
target_include_directories(jogak_run PRIVATE .)
target_link_libraries(jogak_run PUBLIC jogak_languages)
