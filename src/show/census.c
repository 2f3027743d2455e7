/* The census as a table, with each shape drawn as it first appears. */
#include "escape.h"
#include "pool.h"
#include "scene.h"
#include "sheet.h"

#include <inttypes.h>
#include <string.h>

enum { POSITION_COLUMN = 17, DRAWING_COLUMN = 31, MAX_DRAWN_ROWS = 64, MAX_WIDE_GLYPHS = 12 };

bool table_draws(const struct pooled_shape *shape)
{
    return shape->earliest.box.height <= MAX_DRAWN_ROWS &&
           shape->earliest.box.width <= SHEET_COLUMNS;
}

static void draw_entry(struct sheet *sheet, const struct pooled_shape *shape)
{
    jogak_box box = shape->earliest.box;
    sheet_print(sheet, 0, 0, "%7" PRIu64 " %7" PRIu64 "  [%u,%u]", shape->count, shape->cells,
                shape->earliest.first.row, shape->earliest.first.column);

    const char *glyph = box.width <= MAX_WIDE_GLYPHS ? "[]" : "#";
    int width = (int)box.width * (glyph[1] ? 2 : 1);
    if (!table_draws(shape) || width > sheet->terminal.width) {
        sheet_print(sheet, 0, DRAWING_COLUMN, "(%u x %u, too large to draw)", box.height,
                    box.width);
        return;
    }
    bool fits_beside = DRAWING_COLUMN + width <= sheet->terminal.width;
    sheet_cells(sheet, !fits_beside, fits_beside ? DRAWING_COLUMN : 0, shape->drawing, box,
                SKY_BLUE, glyph);
}

static void write_file_name(FILE *out, const struct pool *pool, uint32_t file)
{
    put_safely(out, pool->files[file], strlen(pool->files[file]), false);
}

static void write_copy(FILE *out, const struct pool *pool, const struct copy *copy)
{
    static const char *const turns[] = {"", ", 1 turn", ", 2 turns", ", 3 turns"};
    fprintf(out, "%*s[%u,%u]", POSITION_COLUMN, "", copy->first.row, copy->first.column);
    if (pool->file_count > 1) {
        fputs(" in ", out);
        write_file_name(out, pool, copy->file);
    }
    fprintf(out, "%s%s\n", copy->flipped ? ", flipped" : "", turns[copy->turns]);
}

/* File names and lists of copies do not fit on a sheet, so they follow it. */
static void write_whereabouts(FILE *out, const struct pool *pool, const struct pooled_shape *shape)
{
    if (pool->file_count > 1) {
        fprintf(out, "%*sin ", POSITION_COLUMN, "");
        write_file_name(out, pool, shape->earliest.file);
        fputc('\n', out);
    }
    for (size_t i = 1; i < shape->copy_count && !ferror(out); i++)
        write_copy(out, pool, &shape->copies[i]);
}

void write_shapes_table(const struct terminal *terminal, const struct pool *pool)
{
    paragraph(terminal, 0, "%s", describe_pool(pool).text);
    if (pool->regions == 0)
        return;

    struct sheet sheet;
    sheet_start(&sheet, terminal);
    sheet_print(&sheet, 1, 0, "%-*sshape", DRAWING_COLUMN, "  count   cells  first at");
    sheet_flush(&sheet);
    for (size_t i = 0; i < pool->shape_count && !ferror(terminal->out); i++) {
        draw_entry(&sheet, pool->shapes[i]);
        sheet_emit(&sheet);
        write_whereabouts(terminal->out, pool, pool->shapes[i]);
        fputc('\n', terminal->out);
    }
}
