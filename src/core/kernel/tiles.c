/*
 * Counting the regions whose form is a tile (see ../tile.h). They wait in a queue for each size,
 * and are turned a vector at a time. Of all its allowed orientations a region's canonical one is
 * simply the lowest, compared row by row.
 */
#include "tiles.h"

enum { ANTICLOCKWISE = 3, ACROSS_DIAGONAL = FLIPPED + 1 };

bool KERNEL(tiles_start)(struct worker *worker)
{
    for (unsigned side = SMALL_TILE; side <= LARGE_TILE; side *= 2) {
        struct tile_queue *queue = tile_queue(worker, side);
        queue->origins.count = 0;
        if (!RESERVE(&worker->allocator, queue->forms, TILE_BATCH * tile_words(side)) ||
            !RESERVE(&worker->allocator, queue->origins, TILE_BATCH))
            return false;
    }
    return true;
}

/* No processor has this. No product may pass 255. */
ALWAYS_INLINE word_vector multiply_bytes(word_vector a, word_vector b)
{
    const short_vector x = (short_vector)a, y = (short_vector)b;
    return (word_vector)((x & 0xFF) * (y & 0xFF) | (x & 0xFF00) * (y >> 8));
}

/* Each lane moves by its own distance. Narrow lanes can do that only by a multiplication. */
ALWAYS_INLINE void push_right(word_vector *rows, unsigned side)
{
    word_vector columns = {};
    UNROLLED
    for (unsigned row = 0; row < side; row++)
        columns |= rows[row];
    word_vector factor = each_lane(1, side);
    UNROLLED
    for (unsigned step = side / 2; step > 0; step /= 2) {
        const uint64_t last_columns = ((UINT64_C(1) << step) - 1) << (side - step);
        const word_vector moves = is_zero(columns & each_lane(last_columns, side), side);
        columns = (columns & moves) << step | (columns & ~moves);
        factor = (factor & moves) << step | (factor & ~moves);
    }
    UNROLLED
    for (unsigned row = 0; row < side; row++)
        rows[row] =
            side > 8 ? IN_LANES(side, rows[row], *, factor) : multiply_bytes(rows[row], factor);
}

/* The right column becomes the top row, so a tile stays at the top. */
ALWAYS_INLINE void turn_anticlockwise(word_vector *rows, unsigned side)
{
    transpose_bits(rows, side);
    reverse_rows(rows, side);
    push_right(rows, side);
}

/* Returns `ties`, which has in each lane a bit for every orientation that equals the lowest. */
ALWAYS_INLINE word_vector keep_lower(word_vector *lowest, const word_vector *rows, unsigned side,
                                     unsigned orientation, word_vector ties)
{
    word_vector lower = {};
    word_vector equal = ~lower;
    UNROLLED
    for (unsigned row = 0; row < side; row++) {
        lower |= equal & IN_LANES(side, rows[row], <, lowest[row]);
        equal &= IN_LANES(side, rows[row], ==, lowest[row]);
    }
    UNROLLED
    for (unsigned row = 0; row < side; row++)
        lowest[row] = choose(lower, rows[row], lowest[row]);
    return (ties & ~lower) | (each_lane(1U << orientation, side) & (lower | equal));
}

/* Reversing the rows before the fourth turn mirrors the tile across a diagonal instead. */
ALWAYS_INLINE word_vector turn_to_lowest(word_vector *lowest, unsigned side, unsigned orientations)
{
    word_vector rows[LARGE_TILE];
    push_right(lowest, side);
    copy_vectors(rows, lowest, side);
    word_vector ties = each_lane(1, side);
    for (unsigned tried = 1, orientation = 0; tried < orientations; tried++) {
        if (tried == FLIPPED)
            reverse_rows(rows, side);
        turn_anticlockwise(rows, side);
        orientation =
            orientation_compose(orientation, tried == FLIPPED ? ACROSS_DIAGONAL : ANTICLOCKWISE);
        ties = keep_lower(lowest, rows, side, orientation, ties);
    }
    return ties;
}

struct batch {
    uint64_t *slots[TILE_BATCH];
    uint32_t hashes[TILE_BATCH], shapes[TILE_BATCH];
    uint8_t ties[TILE_BATCH];
};

/* Makes one vector's worth of the queue's forms canonical. */
ALWAYS_INLINE void make_forms(const struct worker *worker, const struct tile_queue *queue,
                              unsigned side, size_t first, struct batch *batch)
{
    const size_t words = tile_words(side);
    uint64_t *forms = queue->forms.items + first * words;
    word_vector rows[LARGE_TILE];
    load_tiles(rows, forms, side);
    const word_vector ties = turn_to_lowest(rows, side, worker->scan->orientations);
    store_tiles(forms, rows, side);
    for (size_t lane = 0; lane < lane_count(side); lane++)
        batch->ties[first + lane] = (uint8_t)get_lane(&ties, lane, side);
    for (size_t lane = 0; lane < lane_count(side); lane++)
        batch->hashes[first + lane] = form_hash(forms + lane * words, words);
}

ALWAYS_INLINE void describe(struct shape *shape, unsigned side, unsigned ties)
{
    uint64_t columns = 0;
    uint64_t cells = 0;
    UNROLLED
    for (size_t i = 0; i < tile_words(side); i++) {
        columns |= shape->form[i];
        cells += count_bits(shape->form[i]);
    }
    UNROLLED
    for (unsigned half = 32; half >= side; half /= 2)
        columns |= columns >> half;
    uint32_t last_cell = 0;
    UNROLLED
    for (uint32_t i = 0; i < tile_words(side); i++)
        last_cell = shape->form[i] ? 64 * i + highest_bit(shape->form[i]) : last_cell;

    shape->cells = cells;
    shape->height = last_cell / side + 1;
    shape->width = (side - lowest_bit(columns)) & COORDINATE_MASK;
    unsigned symmetries = 1;
    for (unsigned rest = ties & (ties - 1); rest; rest &= rest - 1)
        symmetries |=
            1U << orientation_compose(orientation_inverse(lowest_bit(ties)), lowest_bit(rest));
    shape->symmetries = symmetries & 0xFF;
}

ALWAYS_INLINE uint32_t intern_tile(struct worker *worker, unsigned side, const struct batch *batch,
                                   size_t i)
{
    struct census *census = &worker->census;
    const size_t words = tile_words(side);
    const uint64_t *form = tile_queue(worker, side)->forms.items + i * words;
    const struct tile_origin origin = tile_queue(worker, side)->origins.items[i];
    uint64_t *slot = census_find(census, batch->slots[i], batch->hashes[i], form, words, nullptr);
    /* The memo outlasts the scan, so what it holds must be in the census. */
    if (!*slot && (worker->adds_shapes || origin.window))
        describe(census_add(census, slot, batch->hashes[i], form, words), side, batch->ties[i]);

    const uint32_t id = (uint32_t)*slot;
    const unsigned orientation = lowest_bit(batch->ties[i]);
    if (side == SMALL_TILE && origin.window)
        memo_keep(worker->memo.items, census, worker->scan->kind, origin.window, id, orientation);
    return id;
}

/* Each growth moves every slot, so it also allows for the shapes that the rows below may bring. */
static bool make_room(struct worker *worker, size_t shapes, size_t words)
{
    enum { MOST_GROWTH = 3 };
    struct census *census = &worker->census;
    if (worker->adds_shapes && !census_has_slots(census, shapes)) {
        const uint64_t done = worker->slab.bottom - worker->top;
        const uint64_t left = MIN(worker->bottom - worker->slab.bottom, MOST_GROWTH * done);
        const size_t likely = (size_t)(census->shape_count * left / done);
        if (!jogak_census_grow(&worker->allocator, census, shapes + likely))
            return false;
    }
    return jogak_census_reserve(&worker->allocator, census, shapes, words);
}

ALWAYS_INLINE bool count_queue(struct worker *worker, unsigned side)
{
    struct tile_queue *queue = tile_queue(worker, side);
    const size_t count = queue->origins.count;
    queue->origins.count = 0;
    /* The last vector is filled up with empty tiles. */
    memset(queue->forms.items + count * tile_words(side), 0,
           -count % lane_count(side) * tile_words(side) * sizeof(uint64_t));
    if (!make_room(worker, count, count * tile_words(side)))
        return false;
    struct batch batch;
    for (size_t first = 0; first < count; first += lane_count(side))
        make_forms(worker, queue, side, first, &batch);

    /* Each step has a short loop of its own, so that many cache misses overlap. */
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(census_home(&worker->census, batch.hashes[i]));
    for (size_t i = 0; i < count; i++)
        batch.slots[i] = census_fetch_match(&worker->census, batch.hashes[i], tile_words(side));
    for (size_t i = 0; i < count; i++)
        batch.shapes[i] = intern_tile(worker, side, &batch, i);
    for (size_t i = 0; i < count; i++)
        if (!count_region(worker, batch.shapes[i],
                          queue->origins.items[i].place | lowest_bit(batch.ties[i])))
            return false;
    return worker_took_steps(worker, count * side);
}

bool KERNEL(tiles_count)(struct worker *worker, unsigned side)
{
    if (tile_queue(worker, side)->origins.count == 0)
        return true;
    return side == SMALL_TILE    ? count_queue(worker, SMALL_TILE)
           : side == MIDDLE_TILE ? count_queue(worker, MIDDLE_TILE)
                                 : count_queue(worker, LARGE_TILE);
}
