/*
 * The input, seen through a sliding buffer. It asks for bytes only when they are looked at, so a
 * case on a pipe is answered before the next one arrives. After the first failure it looks empty,
 * which ends every loop above it.
 */
#ifndef SOURCE_H
#define SOURCE_H

#include "../common.h"
#include "input.h"

/* A reader may peek REACH bytes ahead, and go back twice as far. */
enum { END = -1, REACH = 16 * 1024 };

struct source {
    const uint8_t *at, *end;
    read_fn *read;
    void *user;
    jogak_resize_fn *resize; /* for grids */
    bool drained;
    uint64_t buffer_offset; /* of the buffer in the input */
    uint64_t line;
    uint64_t column_offset; /* where this line would start if each character were one byte */
    uint64_t cell_offset;   /* just after the latest row */
    struct read_error error;
    struct passed_lines passed;
    uint8_t buffer[16 * REACH];
};

/* A place to come back to. */
struct mark {
    uint64_t offset, line, column_offset;
};

/* `resize` may be null. Null if memory ran out; otherwise the caller frees it. */
struct source *source_new(read_fn *read, void *user, jogak_resize_fn *resize);

int source_refill(struct source *source, size_t ahead);

/* The byte that is `ahead` of the next one, or END. */
static inline int peek(struct source *source, size_t ahead)
{
    if (ahead < (size_t)(source->end - source->at))
        return source->at[ahead];
    return source_refill(source, ahead);
}

static inline bool failed(const struct source *source)
{
    return source->error.kind != READ_OK;
}

static inline uint64_t source_offset(const struct source *source)
{
    return source->buffer_offset + (uint64_t)(source->at - source->buffer);
}

static inline struct spot source_spot(const struct source *source)
{
    return (struct spot){source->line, source_offset(source) - source->column_offset + 1};
}

static inline struct mark source_mark(const struct source *source)
{
    return (struct mark){source_offset(source), source->line, source->column_offset};
}

static inline bool within_reach(const struct source *source, struct mark mark)
{
    return source_offset(source) - mark.offset < REACH;
}

void source_return(struct source *source, struct mark mark);

/* Passes bytes that have been peeked at. A CR LF must be passed as one. */
static inline void skip(struct source *source, size_t count)
{
    for (; count > 0 && source->at < source->end; count--) {
        uint8_t byte = *source->at++;
        source->column_offset += (byte & 0xC0) == 0x80;
        if (byte == '\n' || (byte == '\r' && count == 1)) {
            source->line++;
            source->column_offset = source_offset(source);
        }
    }
}

/* The length of `text` if it comes next, from `ahead` on, and otherwise 0. */
static inline size_t source_match(struct source *source, size_t ahead, const char *text)
{
    size_t length = 0;
    for (; text[length]; length++)
        if (peek(source, ahead + length) != (uint8_t)text[length])
            return 0;
    return length;
}

/* Copies up to `size` bytes of binary data, and returns how many there were. */
size_t source_take(struct source *source, void *into, size_t size);

void note_passed_line(struct source *source, uint64_t line);

/* Both keep only the first failure, and return false. */
[[gnu::format(printf, 3, 4)]] bool fail(struct source *source, struct spot spot, const char *format,
                                        ...);
bool fail_for_memory(struct source *source);

#endif
