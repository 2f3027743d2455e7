/* Placements come by the million, and printf would take longer over them than finding them did. */
#include "show.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 64 * 1024, MAX_ITEM = 256 };

static inline char *add_text(char *end, const char *text)
{
    return mempcpy(end, text, strlen(text));
}

static char *add_number(char *end, uint64_t number)
{
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        end++;
    char *digit = end;
    do
        *digit-- = (char)('0' + number % 10);
    while (number /= 10);
    return end + 1;
}

static char *add_position(char *end, jogak_position position)
{
    return add_number(add_text(add_number(end, position.row), ","), position.column);
}

void write_placements_json(FILE *out, const jogak_context *context, const jogak_summary *summary)
{
    char chunk[CHUNK + MAX_ITEM];
    char *end = add_number(add_text(chunk, "{\"filled\":"), summary->filled);
    end = add_number(add_text(end, ",\"holes\":"), summary->holes);
    end = add_number(add_text(end, ",\"pieces\":"), summary->pieces);
    end = add_text(end, ",\"placements\":[");
    for (uint64_t i = 0; i < summary->placements && !ferror(out); i++) {
        jogak_placement placement;
        must(jogak_get_placement(context, i, &placement));
        if (i > 0)
            *end++ = ',';
        end = add_position(add_text(end, "{\"hole\":["), placement.hole_first);
        end = add_position(add_text(end, "],\"piece\":["), placement.piece_first);
        end = add_number(add_text(end, "],\"cells\":"), placement.cells);
        end = add_number(add_text(end, ",\"turns\":"), (uint64_t)placement.turns);
        end = placement.flipped ? add_text(end, ",\"flipped\":true}")
                                : add_text(end, ",\"flipped\":false}");
        if (end - chunk >= CHUNK) {
            fwrite(chunk, 1, (size_t)(end - chunk), out);
            end = chunk;
        }
    }
    end = add_text(end, "]}\n");
    fwrite(chunk, 1, (size_t)(end - chunk), out);
}

static void write_rows(FILE *out, jogak_box box, jogak_cells cells, char *line)
{
    const jogak_span *span = cells.spans;
    for (uint32_t row = box.top; row < box.top + box.height; row++) {
        line[0] = line[box.width + 1] = '"';
        line[box.width + 2] = row + 1 < box.top + box.height ? ',' : ']';
        memset(line + 1, '0', box.width);
        for (; span < cells.spans + cells.span_count && span->row == row; span++)
            memset(line + 1 + span->column - box.left, '1', span->length);
        fwrite(line, 1, box.width + 3, out);
    }
}

void write_shapes_json(FILE *out, jogak_context *context, const jogak_summary *summary)
{
    char *line = must_have(malloc(JOGAK_MAX_SIDE + 3));
    fprintf(out, "{\"regions\":%" PRIu64 ",\"distinct\":%" PRIu64 ",\"shapes\":[",
            summary->holes + summary->pieces, summary->shapes);
    for (uint64_t i = 0; i < summary->shapes && !ferror(out); i++) {
        jogak_shape shape;
        jogak_cells cells;
        must(jogak_get_shape(context, i, &shape));
        must(jogak_get_shape_cells(context, i, &cells));
        char *end = add_text(line, i > 0 ? ",{\"count\":" : "{\"count\":");
        end = add_number(end, shape.holes + shape.pieces);
        end = add_text(add_number(add_text(end, ",\"cells\":"), shape.cells), ",\"rows\":[");
        fwrite(line, 1, (size_t)(end - line), out);
        write_rows(out, shape.box, cells, line);
        fputc('}', out);
    }
    fputs("]}\n", out);
    free(line);
}
