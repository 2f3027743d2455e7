# The command and its parts. They reach the library only through jogak.h.

add_subdirectory(read)

add_library(jogak_contest STATIC contest/constraints.c contest/figure.c contest/formats.c
            contest/puzzle.c contest/random.c)
target_link_libraries(jogak_contest PUBLIC jogak::jogak)

add_library(jogak_judge STATIC judge/causes.c judge/diagnosis.c judge/failures.c judge/judge.c
            judge/lab.c judge/mistakes.c judge/pairs.c judge/shrink.c judge/suite.c judge/trial.c)
target_link_libraries(jogak_judge PUBLIC jogak_contest)

add_library(jogak_scene STATIC show/escape.c show/gallery.c show/scene.c show/svg.c show/verdict.c)
target_link_libraries(jogak_scene PUBLIC jogak_judge)

add_subdirectory(run)
if(JOGAK_WASM OR NOT JOGAK_COMMAND)
  return()
endif()

add_library(jogak_show STATIC show/census.c show/explain.c show/json.c show/pool.c show/sheet.c)
target_compile_definitions(jogak_show PRIVATE _GNU_SOURCE)
target_link_libraries(jogak_show PUBLIC jogak_scene)

add_executable(jogak_command
  cli/blocks.c cli/check.c cli/fatal.c cli/files.c cli/gen.c cli/keeper.c cli/main.c cli/options.c
  cli/progress.c cli/records.c cli/report.c cli/shapes.c cli/solve.c cli/stream.c cli/terminal.c
  cli/turns.c)
target_compile_definitions(jogak_command PRIVATE _GNU_SOURCE)
set_target_properties(jogak_command PROPERTIES OUTPUT_NAME jogak
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(jogak_command PRIVATE jogak_read jogak_run jogak_show Threads::Threads)
