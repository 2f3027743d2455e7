/*
 * The input, seen through a sliding buffer. It asks for bytes only when they are looked at, so a
 * case on a pipe is answered before the next one arrives. After the first failure it looks empty,
 * which ends every loop above it.
 */
#ifndef SOURCE_H
#define SOURCE_H

#include "read.h"

enum { END = -1, MAX_LOOKAHEAD = 1 << 20 };

struct source {
    const uint8_t *at, *end;
    uint8_t *buffer;
    size_t capacity;
    read_fn *read;
    void *user;
    bool drained;
    uint64_t buffer_offset; /* of the buffer in the input */
    uint64_t line;
    uint64_t column_offset; /* where this line would start if each character were one byte */
    uint64_t cell_offset;   /* just after the latest row */
    struct read_error error;
};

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

/* Passes bytes that have been peeked at, and hold no line end. */
static inline void skip(struct source *source, size_t count)
{
    const uint8_t *at = source->at;
    size_t continuations = 0;
    for (; count > 0 && at < source->end; count--)
        continuations += (*at++ & 0xC0) == 0x80;
    source->at = at;
    source->column_offset += continuations;
}

static inline void source_new_line(struct source *source)
{
    source->line++;
    source->column_offset = source_offset(source);
}

/* The length of `text` if it comes next, from `ahead` on, and otherwise 0. */
size_t source_match(struct source *source, size_t ahead, const char *text);

/* Copies up to `size` bytes of binary data, and returns how many there were. */
size_t source_take(struct source *source, void *into, size_t size);

/* Both keep only the first failure, and return false. */
__attribute__((format(printf, 3, 4))) bool fail(struct source *source, struct spot spot,
                                                const char *format, ...);
bool fail_for_memory(struct source *source);

#endif
