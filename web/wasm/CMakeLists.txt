# jogak.wasm: the solver, the text reader and the judge, with the wiring that the page calls.

find_program(WASM_OPT wasm-opt REQUIRED)
add_executable(jogak_wasm cases.c check.c reply.c solve.c)
target_include_directories(jogak_wasm PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(jogak_wasm PRIVATE jogak_read_text jogak_scene jogak_languages)
target_link_options(jogak_wasm PRIVATE -mexec-model=reactor -Wl,--strip-debug,--stack-first,-z,stack-size=1048576)

# The judge waits for each case, and a page cannot wait; Asyncify lets it pause there instead.
add_custom_command(TARGET jogak_wasm POST_BUILD VERBATIM
  COMMAND ${WASM_OPT} -O2 --enable-simd --enable-sign-ext
          --enable-nontrapping-float-to-int --asyncify --pass-arg=asyncify-imports@page.run
          $<TARGET_FILE:jogak_wasm> -o ${PROJECT_BINARY_DIR}/jogak.wasm)
