/*
 * Middle-sized regions, flooded many at a time in frames of 16 or 32 cells a side (see lanes.h).
 *
 *     x x x x x x x x      S  the seed
 *     x x x S . . . >      x  a flood that gets here did not start at the first cell
 *     < . . . . . . >      <  nor can it enter the rest of the border,
 *     < . . . . . . >      >  and if it would, the region
 *     v v v v v v v v      v  is too large
 *
 * A flood sweeps down and up through the rows. An addition fills a row's runs to the right, and the
 * border keeps carries and shifts within their lanes.
 */
#include "ribbons.h"
#include "tiles.h"

enum {
    TOGETHER = 4, /* vectors that are flooded side by side, to hide each step's latency */
    MOST_FRAMES = TOGETHER * 8 * VECTOR_BYTES / MIDDLE_TILE,
    MOST_ROUNDS = 4,
    STRAGGLERS = 2 /* so few floods are not worth another round, and go to the next stage */
};

struct frames {
    /* A flood becomes a tile from its second row on, so it has one more. */
    word_vector cells[TOGETHER][LARGE_TILE], floods[TOGETHER][LARGE_TILE + 1];
    word_vector columns[TOGETHER];            /* those that each flood has */
    word_vector tiles[TOGETHER * LARGE_TILE]; /* the cells at first, and the floods in the end */
    uint32_t seeds[MOST_FRAMES];
    jogak_position firsts[MOST_FRAMES];
    struct ribbon_spot corners[MOST_FRAMES];
};

/* A bit for each frame. */
struct outcome {
    uint64_t rejected, too_large, growing;
};

ALWAYS_INLINE unsigned seed_column(unsigned side)
{
    return side / 2 - 1;
}

ALWAYS_INLINE word_vector inner_columns(unsigned side)
{
    return each_lane((UINT64_C(1) << (side - 1)) - 2, side);
}

ALWAYS_INLINE uint8_t *frame_tile(struct frames *frames, unsigned side, size_t frame)
{
    return (uint8_t *)frames->tiles + frame * side * side / 8;
}

ALWAYS_INLINE void load_frames(struct ribbons ribbons, struct frames *frames, unsigned side,
                               size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const jogak_position first = frames->firsts[i];
        frames->corners[i] =
            spot_at(ribbons, side, first.row - 1, first.column - seed_column(side));
        read_square(ribbons, side, frames->corners[i], frame_tile(frames, side, i));
    }
    if (count < TOGETHER * lane_count(side))
        memset(frame_tile(frames, side, count), 0,
               (TOGETHER * lane_count(side) - count) * side * side / 8);
    for (size_t v = 0; v < TOGETHER; v++) {
        load_tiles(frames->cells[v], frames->tiles + v * side, side);
        frames->floods[v][0] = (word_vector){0};
        for (unsigned row = 1; row <= side; row += MIDDLE_TILE)
            clear_vectors(frames->floods[v] + row, MIDDLE_TILE);
        frames->floods[v][1] = frames->cells[v][1] & each_lane(1U << seed_column(side), side);
    }
}

/* What a flood touches in the row above or below it. */
ALWAYS_INLINE word_vector reach(word_vector flood, bool diagonal)
{
    return diagonal ? flood | (flood + flood) | flood >> 1 : flood;
}

ALWAYS_INLINE void sweep(struct frames *frames, unsigned side, bool diagonal, int first, int last)
{
    const int step = first < last ? 1 : -1;
    word_vector flood[TOGETHER];
    for (int v = 0; v < TOGETHER; v++)
        flood[v] = frames->floods[v][first - step];
    for (int row = first; row != last + step; row += step) {
        UNROLLED
        for (int v = 0; v < TOGETHER; v++) {
            const word_vector way = frames->cells[v][row] & inner_columns(side);
            word_vector wet = frames->floods[v][row] | (reach(flood[v], diagonal) & way);
            wet |= wet >> 1 & way;
            wet |= wet >> 2 & (way & way >> 1);
            frames->floods[v][row] = flood[v] = wet | (way & ~(way + wet));
        }
    }
}

ALWAYS_INLINE struct outcome inspect(struct frames *frames, unsigned side, bool diagonal)
{
    struct outcome outcome = {0};
    for (size_t v = 0; v < TOGETHER; v++) {
        word_vector missed = {0};
        word_vector columns = {0};
        UNROLLED
        for (unsigned row = 1; row < side - 1; row++) {
            const word_vector own = frames->floods[v][row];
            const word_vector near = frames->floods[v][row - 1] | frames->floods[v][row + 1];
            missed |=
                (reach(diagonal ? own | near : own, true) | near) & (frames->cells[v][row] ^ own);
            columns |= own;
        }
        frames->columns[v] = columns;

        const word_vector top = frames->floods[v][1];
        const word_vector early = (reach(top, diagonal) & frames->cells[v][0]) |
                                  (top & each_lane((1U << seed_column(side)) - 1, side));
        const word_vector below =
            reach(frames->floods[v][side - 2], diagonal) & frames->cells[v][side - 1];
        const size_t first = v * lane_count(side);
        outcome.rejected |= nonzero_lanes(early, side) << first;
        outcome.too_large |= nonzero_lanes(below | (missed & ~inner_columns(side)), side) << first;
        outcome.growing |= nonzero_lanes(missed, side) << first;
    }
    outcome.too_large &= ~outcome.rejected;
    outcome.growing &= ~(outcome.rejected | outcome.too_large);
    return outcome;
}

ALWAYS_INLINE struct outcome flood(struct frames *frames, unsigned side, bool diagonal)
{
    const int last = (int)side - 2;
    sweep(frames, side, diagonal, 1, last);
    for (int round = 1;; round++) {
        sweep(frames, side, diagonal, last - 1, 1);
        sweep(frames, side, diagonal, 2, last);
        const struct outcome outcome = inspect(frames, side, diagonal);
        if (count_bits(outcome.growing) <= STRAGGLERS || round == MOST_ROUNDS)
            return outcome;
    }
}

/* The floods whose box has a side of more than `size`. */
ALWAYS_INLINE uint64_t larger_than(const struct frames *frames, unsigned side, unsigned size)
{
    uint64_t larger = 0;
    for (size_t v = 0; v < TOGETHER && size < side; v++) {
        const word_vector columns = frames->columns[v];
        const word_vector from_first = columns | IN_LANES(side, (word_vector){0}, -, columns);
        const word_vector far = columns >> size & each_lane((1U << (side - size)) - 1, side);
        larger |= nonzero_lanes((far & from_first) | frames->floods[v][1 + size], side)
                  << v * lane_count(side);
    }
    return larger;
}

/* Copies a region from its frame's tile to a smaller one. */
ALWAYS_INLINE void shrink_tile(uint64_t *form, unsigned size, const uint8_t *tile, unsigned side,
                               unsigned indent)
{
    typedef uint8_t eight_bytes __attribute__((vector_size(8)));
    typedef uint16_t eight_shorts __attribute__((vector_size(16)));
    typedef uint32_t eight_ints __attribute__((vector_size(32)));
    UNROLLED
    for (size_t row = 0; row < size; row += 8, tile += side, form += size / 8) {
        eight_ints ints;
        eight_shorts shorts;
        memcpy(side == LARGE_TILE ? (void *)&ints : &shorts, tile, side);
        shorts = side == LARGE_TILE ? __builtin_convertvector(ints >> indent, eight_shorts)
                                    : shorts >> indent;
        const eight_bytes bytes = __builtin_convertvector(shorts, eight_bytes);
        memcpy(form, size == SMALL_TILE ? (const void *)&bytes : &shorts, size);
    }
}

/* Takes regions that belong in tiles of this size. */
ALWAYS_INLINE bool take_regions(struct worker *worker, struct ribbons ribbons,
                                struct frames *frames, unsigned side, unsigned size,
                                uint64_t regions)
{
    for (; regions; regions &= regions - 1) {
        const size_t i = lowest_bit(regions);
        const uint8_t *tile = frame_tile(frames, side, i);
        const struct ribbon_spot corner = frames->corners[i];
        erase_tile(ribbons, side, (struct ribbon_spot){corner.offset + side / 8, corner.shift},
                   tile, size);

        const unsigned indent = lowest_bit(get_lane(frames->columns, i, side));
        if (size < side)
            shrink_tile(next_tile(worker, size), size, tile, side, indent);
        else
            copy_vectors(next_tile(worker, size), tile, side * side / 8 / VECTOR_BYTES);
        const jogak_position first = frames->firsts[i];
        const uint32_t left = first.column + indent - seed_column(side);
        if (!add_tile(worker, size, place_make(first.row, first.column, left, 0), 0))
            return false;
    }
    return true;
}

ALWAYS_INLINE bool take_by_size(struct worker *worker, struct ribbons ribbons,
                                struct frames *frames, unsigned side, uint64_t regions)
{
    const uint64_t over_small = regions & larger_than(frames, side, SMALL_TILE);
    const uint64_t over_middle = regions & larger_than(frames, side, MIDDLE_TILE);
    for (size_t v = 0; v < TOGETHER; v++)
        store_tiles(frames->tiles + v * side, frames->floods[v] + 1, side);
    return take_regions(worker, ribbons, frames, side, SMALL_TILE, regions ^ over_small) &&
           take_regions(worker, ribbons, frames, side, MIDDLE_TILE, over_small ^ over_middle) &&
           (side < LARGE_TILE || take_regions(worker, ribbons, frames, side, side, over_middle));
}

ALWAYS_INLINE bool take_all(struct worker *worker, unsigned side, struct pace *pace)
{
    struct slab *slab = &worker->slab;
    uint32_t *seeds = slab->seeds.items;
    size_t total = slab->seeds.count;
    /* The band below could not tell what is taken, so no frame may reach into it. */
    while (total > 0 && worker->bottom < worker->scan->grid->rows &&
           seed_position(worker, seeds[total - 1]).row + side - 2 > worker->bottom)
        total--;

    slab->seeds.count = 0;
    if (total == 0)
        return true;
    struct ribbons ribbons;
    if (!cut_ribbons(worker, &ribbons, side))
        return false;
    weigh(pace, 0, ribbons.rows * worker->row_words);
    struct frames frames;
    size_t next = 0;
    while (next < total && pace->rests == 0) {
        size_t count = 0;
        for (; next < total && count < TOGETHER * lane_count(side); next++) {
            const jogak_position first = seed_position(worker, seeds[next]);
            frames.seeds[count] = seeds[next];
            frames.firsts[count] = first;
            count += has_cell(ribbons, side, spot_at(ribbons, side, first.row, first.column));
        }
        if (count == 0)
            break;
        load_frames(ribbons, &frames, side, count);
        const struct outcome outcome =
            worker->scan->diagonal ? flood(&frames, side, true) : flood(&frames, side, false);
        const uint64_t used = UINT64_MAX >> (64 - count);
        const uint64_t unsettled = used & (outcome.too_large | outcome.growing);
        for (uint64_t rest = unsettled; rest; rest &= rest - 1)
            seeds[slab->seeds.count++] = frames.seeds[lowest_bit(rest)];
        const uint64_t regions = used & ~(unsettled | outcome.rejected);
        /* A region saves about a cycle for each cell of its frame, which is what 8 floods cost. */
        weigh(pace, count_bits(regions) * side * side, MAX(count, 16) * side * side / 4);
        if (!take_by_size(worker, ribbons, &frames, side, regions) ||
            !worker_took_steps(worker, count * side))
            return false;
    }
    while (next < total)
        seeds[slab->seeds.count++] = seeds[next++];
    copy_ribbons(worker, ribbons, side, true);
    return true;
}

bool KERNEL(frames_take)(struct worker *worker, unsigned side, struct pace *pace)
{
    return side == MIDDLE_TILE ? take_all(worker, MIDDLE_TILE, pace)
                               : take_all(worker, LARGE_TILE, pace);
}
