#include "source.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 64 * 1024, MAX_MIB_WITHOUT_A_ROW = 64 };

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
        fail(source, (struct spot){0}, "out of memory");
        source->error.kind = READ_NO_MEMORY;
    }
    return false;
}

static size_t read_more(struct source *source, void *into, size_t size)
{
    ssize_t count = source->drained ? 0 : source->read(source->user, into, size);
    if (count > 0)
        return (size_t)count;
    if (count < 0)
        fail(source, (struct spot){0}, "%s", strerror(errno));
    source->drained = true;
    return 0;
}

/* Moves the unread bytes to the front, with room for a chunk after them. */
static bool make_room(struct source *source)
{
    size_t unread = (size_t)(source->end - source->at);
    if (source->at != source->buffer)
        memmove(source->buffer, source->at, unread);
    source->buffer_offset = source_offset(source);
    bool has_room = unread + CHUNK <= source->capacity;
    uint8_t *grown = has_room ? NULL : realloc(source->buffer, 2 * (unread + CHUNK));
    if (grown) {
        source->buffer = grown;
        source->capacity = 2 * (unread + CHUNK);
    }
    source->at = source->buffer;
    source->end = source->at + unread;
    return has_room || grown || fail_for_memory(source);
}

int source_refill(struct source *source, size_t ahead)
{
    if (source_offset(source) - source->cell_offset > (uint64_t)MAX_MIB_WITHOUT_A_ROW << 20)
        fail(source, source_spot(source), "no row ends within the limit of %d MiB of text",
             MAX_MIB_WITHOUT_A_ROW);
    while (ahead >= (size_t)(source->end - source->at)) {
        if (source->drained || !make_room(source))
            return END;
        size_t count = read_more(source, source->buffer + (source->end - source->at), CHUNK);
        source->end += count;
    }
    return source->at[ahead];
}

size_t source_match(struct source *source, size_t ahead, const char *text)
{
    size_t length = 0;
    for (; text[length]; length++)
        if (peek(source, ahead + length) != (uint8_t)text[length])
            return 0;
    return length;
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
