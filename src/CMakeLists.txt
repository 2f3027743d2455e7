# The command. It reaches the library only through jogak.h.

add_subdirectory(read)
add_compile_definitions(_GNU_SOURCE)

# Each driver becomes an array of bytes in one generated file.
set(arrays "")
set(entries "")
foreach(name adapter.c adapter.cpp driver.c driver.cjs driver.py Compile.java Driver.java)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS judge/drivers/${name})
  file(READ judge/drivers/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(MAKE_C_IDENTIFIER ${name} array)
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND entries "{\"${name}\", ${array}, sizeof ${array}},\n")
endforeach()
file(CONFIGURE OUTPUT driver_files.c CONTENT
     "#include \"languages.h\"\n${arrays}const struct driver_file driver_files[] = {\n${entries}{0}};\n")

add_executable(jogak_command
  base/base.c base/blocks.c base/contest.c base/escape.c base/progress.c
  cli/check.c cli/files.c cli/gen.c cli/main.c cli/options.c cli/report.c cli/shapes.c cli/solve.c
  cli/stream.c
  judge/child.c judge/figure.c judge/formats.c judge/judge.c judge/languages.c judge/mistakes.c
  judge/puzzle.c judge/random.c judge/runner.c judge/shrink.c judge/suite.c judge/workspace.c
  ${CMAKE_CURRENT_BINARY_DIR}/driver_files.c
  show/census.c show/explain.c show/json.c show/scene.c show/sheet.c show/svg.c)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/driver_files.c
                            PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/judge)
set_target_properties(jogak_command PROPERTIES OUTPUT_NAME jogak
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(jogak_command PRIVATE jogak::jogak jogak_read Threads::Threads)
