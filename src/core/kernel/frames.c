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
#include "slab.h"
#include "tiles.h"

enum {
    TOGETHER = 4, /* vectors that are flooded side by side, to hide each step's latency */
    MOST_ROUNDS = 4,
    STRAGGLERS = 2 /* so few floods are not worth another round, and go to the next stage */
};

struct frames {
    /* A flood becomes a tile from its second row on, so it has one more. */
    word_vector cells[TOGETHER][LARGE_TILE], floods[TOGETHER][LARGE_TILE + 1];
    word_vector columns[TOGETHER]; /* those that each flood has */
    uint32_t seeds[TOGETHER * VECTOR_BYTES / 2];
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

/* Each load brings one lane of every word, and pushes down those that came before. */
ALWAYS_INLINE void load_frames(const struct worker *worker, struct frames *frames, unsigned side,
                               size_t count)
{
    const unsigned per_word = 64 / side;
    const size_t pitch = 8 * worker->row_words;
    for (size_t i = count; i < TOGETHER * lane_count(side); i++)
        frames->seeds[i] = frames->seeds[0];
    for (size_t v = 0; v < TOGETHER; v++) {
        for (unsigned part = 0; part < per_word; part++) {
            size_t bytes[VECTOR_WORDS];
            word_vector shifts;
            UNROLLED
            for (size_t lane = 0; lane < VECTOR_WORDS; lane++) {
                const uint32_t left = frames->seeds[v * lane_count(side) + lane * per_word + part] -
                                      seed_column(side);
                bytes[lane] = left / 8;
                shifts[lane] = left % 8;
            }
            const uint8_t *row = (const uint8_t *)worker->slab.rows.items - pitch;
            UNROLLED
            for (unsigned r = 0; r < side; r++, row += pitch)
                frames->cells[v][r] =
                    frames->cells[v][r] >> side | load_words(row, bytes) >> shifts << (64 - side);
        }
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

/* Packs rows of `bits` cells, of which only the first half can be set, twice as tightly. */
ALWAYS_INLINE void narrow_rows(uint64_t *words, unsigned rows, unsigned bits)
{
    UNROLLED
    for (size_t i = 0; i < rows * bits / 64; i++) {
        uint64_t word = (words[i] | words[i] >> bits / 2) & lower_halves(bits);
        if (bits < 32)
            word = (word | word >> 16) & lower_halves(32);
        words[i / 2] = i % 2 ? words[i / 2] | word << 32 : word;
    }
}

/* No more bytes are touched than needed, since neighbours would wait for each other. */
ALWAYS_INLINE void mark_tile(const struct worker *worker, const uint64_t *form, unsigned size,
                             unsigned rows, uint32_t corner)
{
    const size_t pitch = 8 * worker->row_words;
    uint8_t *taken = (uint8_t *)worker->slab.taken.items + corner / 8;
    UNROLLED
    for (unsigned row = 0; row < rows; row++, taken += pitch) {
        uint64_t bits = 0;
        memcpy(&bits, taken, size / 4);
        bits |= tile_row(form, size, row) << corner % 8;
        memcpy(taken, &bits, size / 4);
    }
}

/* Takes regions that belong in tiles of this size. */
ALWAYS_INLINE bool take_regions(struct worker *worker, struct frames *frames, unsigned side,
                                unsigned size, uint64_t regions)
{
    for (; regions; regions &= regions - 1) {
        const size_t i = lowest_bit(regions);
        word_vector *rows = frames->floods[i / lane_count(side)] + 1;
        const unsigned indent = lowest_bit(get_lane(frames->columns, i, side));
        uint64_t form[LARGE_TILE_WORDS] = {0};
        UNROLLED
        for (size_t word = 0; word < size * side / 64; word++)
            form[word] = *packed_word(rows, side, i % lane_count(side), word) >> indent;
        if (side > size)
            narrow_rows(form, size, side);
        if (side > 2 * size)
            narrow_rows(form, size, side / 2);

        const uint32_t to_left_side = indent - seed_column(side);
        mark_tile(worker, form, size, MIN(size, side - 2), frames->seeds[i] + to_left_side);
        const jogak_position first = seed_position(worker, frames->seeds[i]);
        const uint64_t place = place_make(first.row, first.column, first.column + to_left_side, 0);
        if (!add_tile(worker, size, form, place, 0))
            return false;
    }
    return true;
}

ALWAYS_INLINE bool take_by_size(struct worker *worker, struct frames *frames, unsigned side,
                                uint64_t regions)
{
    const uint64_t over_small = regions & larger_than(frames, side, SMALL_TILE);
    const uint64_t over_middle = regions & larger_than(frames, side, MIDDLE_TILE);
    for (size_t v = 0; v < TOGETHER; v++)
        repack_rows(frames->floods[v] + 1, side);
    return take_regions(worker, frames, side, SMALL_TILE, regions ^ over_small) &&
           take_regions(worker, frames, side, MIDDLE_TILE, over_small ^ over_middle) &&
           (side < LARGE_TILE || take_regions(worker, frames, side, side, over_middle));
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
    struct frames frames;
    memset(frames.cells, 0, sizeof frames.cells);
    size_t next = 0;
    while (next < total && pace->rests == 0) {
        size_t count = 0;
        for (; next < total && count < TOGETHER * lane_count(side); next++) {
            frames.seeds[count] = seeds[next];
            count += ~slab->taken.items[seeds[next] / 64] >> seeds[next] % 64 & 1;
        }
        if (count == 0)
            break;
        load_frames(worker, &frames, side, count);
        const struct outcome outcome =
            worker->scan->diagonal ? flood(&frames, side, true) : flood(&frames, side, false);
        const uint64_t used = UINT64_MAX >> (64 - count);
        const uint64_t unsettled = used & (outcome.too_large | outcome.growing);
        for (uint64_t rest = unsettled; rest; rest &= rest - 1)
            seeds[slab->seeds.count++] = frames.seeds[lowest_bit(rest)];
        const uint64_t regions = used & ~(unsettled | outcome.rejected);
        /* A region saves about a cycle for each cell of its frame, which is what 8 floods cost. */
        weigh(pace, count_bits(regions) * side * side, MAX(count, 16) * side * side / 8);
        if (!take_by_size(worker, &frames, side, regions) ||
            !worker_took_steps(worker, count * side))
            return false;
    }
    while (next < total)
        seeds[slab->seeds.count++] = seeds[next++];
    return true;
}

bool KERNEL(frames_take)(struct worker *worker, unsigned side, struct pace *pace)
{
    return side == MIDDLE_TILE ? take_all(worker, MIDDLE_TILE, pace)
                               : take_all(worker, LARGE_TILE, pace);
}
