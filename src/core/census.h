/* The census: each distinct shape, stored once in its canonical form, with its counts. */
#ifndef JOGAK_CENSUS_H
#define JOGAK_CENSUS_H

#include "array.h"

/*
 * The form is the shape's corners (see corners.h) in its canonical orientation: a bit for each grid
 * point of the box, in reading order, or a list if the box is mostly empty.
 */
struct shape {
    union {
        uint32_t count[2]; /* by jogak_kind; a grid has at most 2^31 regions */
        uint64_t window;   /* in a draft: the window that it was found in, or 0 */
    };
    uint64_t first; /* the place of its first region */
    uint64_t cells;
    uint32_t height;
    unsigned width : 24;
    unsigned symmetries : 8; /* a bit for each allowed orientation that leaves the form as it is */
    union {
        uint32_t hash;      /* while grids are scanned */
        uint32_t merged_id; /* in a band's census, once that has been merged into the first */
        uint32_t index;     /* in the results */
    };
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

static inline size_t shape_words(const struct shape *shape)
{
    return SHAPE_HEADER_WORDS + shape->form_words;
}

/* Each word's term is independent of the others, so a long form is hashed at the speed of memory.
 */
static inline uint32_t shape_hash(const struct shape *shape)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = shape->width;
    uint64_t salt = 0;
    for (size_t i = 0; i < shape->form_words; i++) {
        uint64_t term = (shape->form[i] ^ shape->form[i] >> 31 ^ (salt += odd)) * odd;
        hash += term ^ term >> 29;
    }
    return (uint32_t)(hash * odd >> 32);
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
    return id + shape_words(census_shape(census, id));
}

/* Slots are in the order of their hashes, so a growing table is copied from start to end. */
static inline uint64_t *census_home(const struct census *census, uint64_t hash)
{
    return census->slots.items + (hash * census->slots.count >> 32);
}

bool jogak_census_clear(const struct allocator *allocator, struct census *census);

/* Finds a shape that has its hash. A new one is copied in if `add`, and is otherwise NO_SHAPE. */
bool jogak_census_intern(const struct allocator *allocator, struct census *census,
                         const struct shape *draft, bool add, uint32_t *id);

/* Adds the counts in `part` to `census`, and leaves each shape's id there in its `merged_id`. */
bool jogak_census_merge(const struct allocator *allocator, struct census *census,
                        struct census *part, bool add);

void jogak_census_release(const struct allocator *allocator, struct census *census);

#endif
