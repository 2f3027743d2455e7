# Bytes to cases. The text reader needs no library but C's own.

add_library(jogak_read_text STATIC cadence.c grid.c pair.c source.c stencil.c
  text/blanks.c text/cells.c text/fields.c text/labels.c text/lines.c text/literal.c text/rows.c text/scopes.c
  text/text.c text/tokens.c text/words.c)
target_include_directories(jogak_read_text PUBLIC ${PROJECT_SOURCE_DIR}/include INTERFACE .)
if(JOGAK_WASM OR NOT JOGAK_COMMAND)
  return()
endif()

find_package(PNG REQUIRED)
add_library(jogak_read STATIC image/pbm.c image/pixels.c image/png.c read.c)
target_link_libraries(jogak_read PUBLIC jogak_read_text PNG::PNG)
