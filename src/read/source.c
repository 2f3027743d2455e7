#include "source.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 4 * REACH, KEPT = 2 * REACH, MAX_MIB_WITHOUT_A_ROW = 64 };

struct source *source_new(read_fn *read, void *user, jogak_resize_fn *resize)
{
    struct source *source = malloc(sizeof *source);
    if (source) {
        memset(source, 0, offsetof(struct source, buffer));
        source->at = source->end = source->buffer;
        source->read = read;
        source->user = user;
        source->resize = resize;
        source->line = 1;
    }
    return source;
}

bool fail(struct source *source, struct spot spot, const char *format, ...)
{
    if (failed(source))
        return false;
    source->error.kind = READ_BAD_INPUT;
    source->error.spot = spot;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(source->error.message, sizeof source->error.message, format, arguments);
    va_end(arguments);
    source->drained = true;
    source->end = source->at;
    return false;
}

bool fail_for_memory(struct source *source)
{
    if (!failed(source)) {
        fail(source, (struct spot){}, "out of memory");
        source->error.kind = READ_NO_MEMORY;
    }
    return false;
}

static size_t read_more(struct source *source, void *into, size_t size)
{
    ptrdiff_t count = source->drained ? 0 : source->read(source->user, into, size);
    if (count > 0)
        return (size_t)count;
    if (count < 0)
        fail(source, (struct spot){}, "%s", strerror(errno));
    source->drained = true;
    return 0;
}

/* Moves the unread bytes to the front, with those that a mark may yet return to. */
static void slide(struct source *source)
{
    size_t dropped = (size_t)(source->at - source->buffer) - KEPT;
    memmove(source->buffer, source->buffer + dropped, KEPT + (size_t)(source->end - source->at));
    source->buffer_offset += dropped;
    source->at -= dropped;
    source->end -= dropped;
}

int source_refill(struct source *source, size_t ahead)
{
    if (source_offset(source) > source->cell_offset + ((uint64_t)MAX_MIB_WITHOUT_A_ROW << 20))
        fail(source, source_spot(source), "no row ends within the limit of %d MiB of text",
             MAX_MIB_WITHOUT_A_ROW);
    while (ahead >= (size_t)(source->end - source->at)) {
        if (source->drained)
            return END;
        if ((size_t)(source->end - source->buffer) + CHUNK > sizeof source->buffer)
            slide(source);
        size_t count = read_more(source, source->buffer + (source->end - source->buffer), CHUNK);
        source->end += count;
    }
    return source->at[ahead];
}

void source_return(struct source *source, struct mark mark)
{
    if (source_offset(source) - mark.offset > KEPT || mark.offset < source->buffer_offset)
        fail(source, (struct spot){mark.line, mark.offset - mark.column_offset + 1},
             "a grid may start here, but no cell follows within the limit of %d KiB", KEPT / 1024);
    if (failed(source))
        return;
    source->at = source->buffer + (mark.offset - source->buffer_offset);
    source->line = mark.line;
    source->column_offset = mark.column_offset;
}

size_t source_take(struct source *source, void *into, size_t size)
{
    uint8_t *next = into;
    for (size_t count = 1; size > 0 && count > 0; next += count, size -= count) {
        source->cell_offset = source_offset(source);
        if (source->at == source->end && size >= CHUNK) {
            count = read_more(source, next, size);
            source->buffer_offset += count;
        } else {
            peek(source, 0);
            count = (size_t)(source->end - source->at);
            count = count < size ? count : size;
            memcpy(next, source->at, count);
            source->at += count;
        }
    }
    return (size_t)(next - (uint8_t *)into);
}

void note_passed_line(struct source *source, uint64_t line)
{
    struct passed_lines *passed = &source->passed;
    struct line_range *next = passed->ranges + passed->count;
    if (passed->count > 0 && line <= next[-1].last + 1)
        next[-1].last = line > next[-1].last ? line : next[-1].last;
    else if (passed->count < COUNT_OF(passed->ranges))
        passed->ranges[passed->count++] = (struct line_range){line, line};
    else
        passed->has_more = true;
}
