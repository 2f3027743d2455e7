/* The census as a table, with each shape drawn as it first appears. */
#include "scene.h"
#include "sheet.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DRAWING_COLUMN = 31, MAX_DRAWN_ROWS = 64, MAX_WIDE_GLYPHS = 12 };

static void draw_entry(struct sheet *sheet, jogak_context *context, uint64_t index)
{
    jogak_shape shape;
    must(jogak_get_shape(context, index, &shape));
    jogak_box box = shape.box;
    sheet_print(sheet, 0, 0, "%7" PRIu64 " %7" PRIu64 "  [%u,%u]", shape.holes + shape.pieces,
                shape.cells, shape.first.row, shape.first.column);

    const char *glyph = box.width <= MAX_WIDE_GLYPHS ? "[]" : "#";
    int width = (int)box.width * (glyph[1] ? 2 : 1);
    if (box.height > MAX_DRAWN_ROWS || width > sheet->terminal.width) {
        sheet_print(sheet, 0, DRAWING_COLUMN, "(%u x %u, too large to draw)", box.height,
                    box.width);
        return;
    }
    jogak_cells cells;
    must(jogak_get_shape_cells(context, index, &cells));
    bool fits_beside = DRAWING_COLUMN + width <= sheet->terminal.width;
    sheet_cells(sheet, !fits_beside, fits_beside ? DRAWING_COLUMN : 0, cells, box, SKY_BLUE, glyph);
}

void write_shapes_table(const struct terminal *terminal, jogak_context *context,
                        const jogak_summary *summary)
{
    uint64_t regions = summary->holes + summary->pieces;
    paragraph(terminal, 0, "%" PRIu64 " region%s, %" PRIu64 " distinct shape%s", regions,
              plural(regions), summary->shapes, plural(summary->shapes));
    if (regions == 0)
        return;

    struct sheet *sheet = sheet_new(terminal);
    sheet_print(sheet, 1, 0, "%-*sshape", DRAWING_COLUMN, "  count   cells  first at");
    sheet_flush(sheet);
    for (uint64_t i = 0; i < summary->shapes && !ferror(terminal->out); i++) {
        draw_entry(sheet, context, i);
        sheet_flush(sheet);
    }
    free(sheet);
}
