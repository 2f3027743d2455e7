/* The census: each distinct shape, stored once in its canonical form, with its counts. */
#ifndef JOGAK_CENSUS_H
#define JOGAK_CENSUS_H

#include "array.h"

/*
 * The form is the shape's corners (see corners.h) in its canonical orientation: a bit for each grid
 * point of the box, in reading order, or a list if the box is mostly empty.
 */
struct shape {
    uint32_t count[2]; /* by jogak_kind; a grid has at most 2^31 regions */
    uint64_t first;    /* the place of its first region */
    uint64_t cells;
    uint32_t height;
    unsigned width : 24;
    unsigned symmetries : 8; /* a bit for each allowed orientation that leaves the form as it is */
    uint32_t number;         /* its index among the results; or its id after a merge */
    uint32_t form_words;
    uint64_t form[];
};

enum { SHAPE_HEADER_WORDS = sizeof(struct shape) / sizeof(uint64_t) };

static inline uint64_t box_points(uint64_t height, uint64_t width)
{
    return (height + 1) * (width + 1);
}

/* Turning changes neither side of the comparison, so equal shapes are always stored alike. */
static inline bool is_sparse(uint64_t height, uint64_t width, uint64_t cells)
{
    return box_points(height, width) > 64 * cells;
}

/*
 * Shapes lie end to end in `words`, and a shape's id is its offset there. Id 0 is a blank that can
 * be counted like any other, so that the callers' loops need not branch around "no shape".
 */
struct census {
    u64_array words;
    u64_array slots; /* open addressing: 32 bits of hash above an id, or 0 */
    u64_array spare_slots;
    size_t shape_count;
};

enum { NO_SHAPE = 0, FIRST_SHAPE = SHAPE_HEADER_WORDS };

static inline struct shape *census_shape(const struct census *census, size_t id)
{
    return (struct shape *)(census->words.items + id);
}

/* The id after `id`; past the last shape this is words.count. */
static inline size_t census_next(const struct census *census, size_t id)
{
    return id + SHAPE_HEADER_WORDS + census_shape(census, id)->form_words;
}

/* Room after the last shape, to build one that may turn out to be new. Null without memory. */
static inline struct shape *census_draft(const struct allocator *allocator, struct census *census,
                                         size_t form_words)
{
    size_t end = census->words.count + SHAPE_HEADER_WORDS + form_words;
    if (end > UINT32_MAX || !RESERVE(allocator, census->words, end))
        return NULL;
    return census_shape(census, census->words.count);
}

bool jogak_census_clear(const struct allocator *allocator, struct census *census);

/* Finds the drafted shape. A new one is added if `add`, and otherwise gets the id NO_SHAPE. */
bool jogak_census_intern(const struct allocator *allocator, struct census *census, bool add,
                         uint32_t *id);

/* Adds the counts in `part` to `census`, and leaves each shape's id there in its `number`. */
bool jogak_census_merge(const struct allocator *allocator, struct census *census,
                        struct census *part, bool add);

void jogak_census_release(const struct allocator *allocator, struct census *census);

#endif
