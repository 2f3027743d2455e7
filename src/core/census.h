/* The census: each distinct shape, stored once in its canonical form, with its counts. */
#ifndef JOGAK_CENSUS_H
#define JOGAK_CENSUS_H

#include "array.h"
#include "slices.h"
#include "tile.h"
#include "tuning.h"

/*
 * The form is the shape in its canonical orientation. If the box is small, it is a tile (tile.h).
 * Otherwise it is a bitmap of the shape's corners (corners.h). The box's grid points are cut into
 * upright ribbons, which follow one another, each row by row and in whole words. If the box is
 * mostly empty the form may be the outlines (outline.h), but only if those are shorter, so the
 * length tells which it is.
 */
struct shape {
    uint32_t count[2]; /* by jogak_kind; a grid has at most 2^31 regions */
    uint64_t first;    /* the place of its first region */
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

constexpr int RIBBON_WIDTH = 16;

static inline uint64_t ribbon_words(uint64_t height)
{
    return height * RIBBON_WIDTH / 64 + 1;
}

static inline uint64_t bitmap_words(uint64_t height, uint64_t width)
{
    return (width / RIBBON_WIDTH + 1) * ribbon_words(height);
}

static inline size_t shape_words(const struct shape *shape)
{
    return SHAPE_HEADER_WORDS + shape->form_words;
}

/* An odd number that mixes well: 2^64 over the golden ratio. */
constexpr uint64_t GOLDEN = 0x9E3779B97F4A7C15;

/* No word's term waits for another's, so a long form is hashed quickly. */
static inline uint32_t form_hash(const uint64_t *form, size_t words)
{
    uint64_t hash = 0;
    uint64_t salt = 0;
    for (size_t i = 0; i < words; i++) {
        uint64_t term = (form[i] ^ form[i] >> 31 ^ (salt += GOLDEN)) * GOLDEN;
        hash += term ^ term >> 29;
    }
    return (uint32_t)(hash * GOLDEN >> 32);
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
    u64_array sketches; /* empty, or a bit for each sketch that a shape may have */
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

/* So many slots share a home, and lie in one cache line. */
enum { NEAR_SLOTS = 4 };

/* Slots are in the order of their hashes, so a growing table is copied from start to end. */
static inline uint64_t *census_home(const struct census *census, uint64_t hash)
{
    return census->slots.items + (hash * (census->slots.count / NEAR_SLOTS) >> 32) * NEAR_SLOTS;
}

static inline uint64_t *census_next_slot(const struct census *census, uint64_t *slot)
{
    return slot + 1 < census->slots.items + census->slots.count ? slot + 1 : census->slots.items;
}

ALWAYS_INLINE void census_fetch_shape(const struct census *census, uint32_t id, size_t words)
{
    const uint64_t *shape = census->words.items + id;
    __builtin_prefetch(shape);
    __builtin_prefetch(shape + SHAPE_HEADER_WORDS - 1 + MIN(words, 4));
}

/* A lookup in a large census misses the cache twice, so callers work in batches: they fetch each
 * home slot, and then with this the likely shapes. A search can go on from the slot it returns. */
ALWAYS_INLINE uint64_t *census_fetch_match(const struct census *census, uint32_t hash, size_t words)
{
    uint64_t *slot = census_home(census, hash);
    const int_slice ends = (int_slice)((word_slice){} + ((uint64_t)hash << 32 | NO_SHAPE));
    uint64_t stops = 1 << (NEAR_SLOTS - 1);
    UNROLLED
    for (size_t i = 0; i < NEAR_SLOTS; i += SLICE_BYTES / 8) {
        const word_slice halves = (word_slice)((int_slice)load_slice(slot + i) == ends);
        stops |= word_signs((word_vector)vector_of((slice)(halves | halves << 32))) << i;
    }
    slot += lowest_bit(stops);
    census_fetch_shape(census, (uint32_t)*slot, words);
    return slot;
}

/* A tile's form says everything, and needs no `draft`. Other forms must also agree in their box. */
static inline bool has_form(const struct shape *shape, const uint64_t *form, size_t words,
                            const struct shape *draft)
{
    if (shape->form_words != words ||
        (draft ? shape->height != draft->height || shape->width != draft->width ||
                     shape->cells != draft->cells
               : MAX(shape->height, (uint32_t)shape->width) > LARGE_TILE))
        return false;
    uint64_t difference = 0;
    for (size_t i = 0; i < words; i++)
        difference |= shape->form[i] ^ form[i];
    return difference == 0;
}

/* From `slot` on, that of the shape with this form, or else the empty one where it belongs. */
static inline uint64_t *census_find(const struct census *census, uint64_t *slot, uint32_t hash,
                                    const uint64_t *form, size_t words, const struct shape *draft)
{
    while (*slot && !(*slot >> 32 == hash &&
                      has_form(census_shape(census, (uint32_t)*slot), form, words, draft)))
        slot = census_next_slot(census, slot);
    return slot;
}

enum { SLOTS_PER_SHAPE = 2 };

static inline bool census_has_slots(const struct census *census, size_t more_shapes)
{
    return SLOTS_PER_SHAPE * (census->shape_count + more_shapes) <= census->slots.count;
}

/* Makes slots for so many more shapes. */
bool jogak_census_grow(const struct allocator *allocator, struct census *census, size_t shapes);

/* Makes room for more shapes, with this many words of forms in all. Slots may move. */
bool jogak_census_reserve(const struct allocator *allocator, struct census *census, size_t shapes,
                          size_t words);

/* Fills an empty slot that census_find gave. The caller goes on to describe the new shape. */
static inline struct shape *census_add(struct census *census, uint64_t *slot, uint32_t hash,
                                       const uint64_t *form, size_t words)
{
    struct shape *shape = census_shape(census, census->words.count);
    *shape = (struct shape){.first = UINT64_MAX, .hash = hash, .form_words = (uint32_t)words};
    memcpy(shape->form, form, words * sizeof *form);
    *slot = (uint64_t)hash << 32 | census->words.count;
    census->words.count += SHAPE_HEADER_WORDS + words;
    census->shape_count++;
    return shape;
}

/* A sketch is any mixture of a large shape's measures, and so is known before its form is drawn. It
 * can only rule a match out. */
enum { SKETCH_BITS = TUNED(18, 7) };

static inline size_t sketch_bit(uint64_t sketch)
{
    return (size_t)((sketch ^ sketch >> 32) * GOLDEN >> (64 - SKETCH_BITS));
}

static inline bool census_may_have(const struct census *census, uint64_t sketch)
{
    const size_t bit = sketch_bit(sketch);
    return census->sketches.count > 0 && census->sketches.items[bit / 64] >> bit % 64 & 1;
}

bool jogak_census_add_sketch(const struct allocator *allocator, struct census *census,
                             uint64_t sketch);

bool jogak_census_clear(const struct allocator *allocator, struct census *census);

/* Finds a shape that has its hash. A new one is copied in if `add`, and is otherwise NO_SHAPE. */
bool jogak_census_intern(const struct allocator *allocator, struct census *census,
                         const struct shape *draft, bool add, uint32_t *id);

/* Adds the shapes of `part` to `census`, and leaves each one's id there in its `merged_id`. */
bool jogak_census_merge(const struct allocator *allocator, struct census *census,
                        struct census *part);

/* Adds only the counts of the shapes that both have. Each of the `shares` can go to a thread. */
void jogak_census_add_matches(const struct census *census, const struct census *part,
                              unsigned share, unsigned shares);

void jogak_census_release(const struct allocator *allocator, struct census *census);

#endif
