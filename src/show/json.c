/* Placements and regions come by the million, and printf would take longer over them than finding
 * them did. */
#include "escape.h"
#include "pool.h"
#include "show.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK = 64 * 1024, MAX_ITEM = 256, MAX_SPARSE_BOX = 65536 };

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

static char *add_move(char *end, int turns, bool flipped)
{
    end = add_number(add_text(end, ",\"turns\":"), (uint64_t)turns);
    return flipped ? add_text(end, ",\"flipped\":true") : add_text(end, ",\"flipped\":false");
}

/* These return the chunk's new end. */
static char *flush(FILE *out, char *chunk, const char *end)
{
    fwrite(chunk, 1, (size_t)(end - chunk), out);
    return chunk;
}

static char *flush_if_full(FILE *out, char *chunk, char *end)
{
    return end - chunk >= CHUNK ? flush(out, chunk, end) : end;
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
        jogak_get_placement(context, i, &placement);
        if (i > 0)
            *end++ = ',';
        end = add_position(add_text(end, "{\"hole\":["), placement.hole_first);
        end = add_position(add_text(end, "],\"piece\":["), placement.piece_first);
        end = add_number(add_text(end, "],\"cells\":"), placement.cells);
        end = add_text(add_move(end, placement.turns, placement.flipped), "}");
        end = flush_if_full(out, chunk, end);
    }
    flush(out, chunk, add_text(end, "]}\n"));
}

bool json_draws(const struct pooled_shape *shape)
{
    uint64_t area = (uint64_t)shape->earliest.box.height * shape->earliest.box.width;
    return area <= MAX_SPARSE_BOX || 2 * shape->cells >= area;
}

static char *add_rows(FILE *out, char *chunk, char *end, jogak_box box, jogak_cells cells)
{
    const jogak_span *span = cells.spans;
    for (uint32_t row = box.top; row < box.top + box.height; row++) {
        end = row == box.top ? add_text(end, "[\"") : add_text(end, ",\"");
        memset(end, '0', box.width);
        for (; span < cells.spans + cells.span_count && span->row == row; span++)
            memset(end + (span->column - box.left), '1', span->length);
        end = flush_if_full(out, chunk, add_text(end + box.width, "\""));
    }
    return add_text(end, "]");
}

static char *add_key(FILE *out, char *chunk, char *end, const char *key)
{
    for (size_t length; (length = strnlen(key, CHUNK)) > 0; key += length)
        end = flush_if_full(out, chunk, mempcpy(end, key, length));
    return end;
}

static char *add_copies(FILE *out, char *chunk, char *end, const struct pooled_shape *shape)
{
    for (size_t i = 0; i < shape->copy_count && !ferror(out); i++) {
        const struct copy *copy = &shape->copies[i];
        *end++ = i > 0 ? ',' : '[';
        end = add_number(add_text(end, "{\"file\":"), copy->file);
        end = add_position(add_text(end, ",\"first\":["), copy->first);
        end = add_number(add_text(end, "],\"box\":["), copy->box.top);
        end = add_number(add_text(end, ","), copy->box.left);
        end = add_number(add_text(end, ","), copy->box.height);
        end = add_number(add_text(end, ","), copy->box.width);
        end = add_move(add_text(end, "]"), copy->turns, copy->flipped);
        end = flush_if_full(out, chunk, add_text(end, "}"));
    }
    return add_text(end, "]");
}

static char *add_shape(FILE *out, char *chunk, char *end, const struct pool *pool,
                       const struct pooled_shape *shape)
{
    end = add_number(add_text(end, "{\"count\":"), shape->count);
    end = add_text(add_number(add_text(end, ",\"cells\":"), shape->cells), ",\"rows\":");
    end = json_draws(shape) ? add_rows(out, chunk, end, shape->earliest.box, shape->drawing)
                            : add_text(end, "null");
    if (pool->file_count > 1)
        end = add_number(add_text(end, ",\"file\":"), shape->earliest.file);
    end = add_position(add_text(end, ",\"first\":["), shape->earliest.first);
    end = add_text(add_key(out, chunk, add_text(end, "],\"key\":\""), shape->key), "\"");
    if (pool->lists_copies)
        end = add_copies(out, chunk, add_text(end, ",\"copies\":"), shape);
    return flush_if_full(out, chunk, add_text(end, "}"));
}

static void write_file_names(FILE *out, const struct pool *pool)
{
    fputs("\"files\":", out);
    for (uint32_t i = 0; i < pool->file_count; i++) {
        fputc(i > 0 ? ',' : '[', out);
        put_json_string(out, pool->files[i]);
    }
    fputs("],", out);
}

bool write_shapes_json(FILE *out, const struct pool *pool)
{
    char *chunk = malloc(CHUNK + JOGAK_MAX_SIDE + MAX_ITEM);
    if (!chunk)
        return false;
    fputc('{', out);
    if (pool->file_count > 1)
        write_file_names(out, pool);

    char *end = add_number(add_text(chunk, "\"regions\":"), pool->regions);
    end = add_number(add_text(end, ",\"distinct\":"), pool->shape_count);
    end = add_text(end, ",\"shapes\":[");
    for (size_t i = 0; i < pool->shape_count && !ferror(out); i++)
        end = add_shape(out, chunk, i > 0 ? add_text(end, ",") : end, pool, pool->shapes[i]);
    flush(out, chunk, add_text(end, "]}\n"));
    free(chunk);
    return true;
}
