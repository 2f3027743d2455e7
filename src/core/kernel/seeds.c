/*
 * Seeds are the cells that could be the first of their region: they start a run that has nothing
 * joined to it from above. Specks are the commonest shapes, which need no flood. A few shifts find
 * all of one shape in a vector of cells.
 */
#include "windows.h"

#define DOMINO(down, right) (WINDOW_CELL(0, 0) | WINDOW_CELL(down, right))

static const struct {
    uint64_t window;
    size_t twin; /* the first that it can be turned into */
} speck_table[SPECK_SHAPES] = {
    {WINDOW_CELL(0, 0), 0},
    {DOMINO(0, 1), 1},
    {DOMINO(1, 0), 1},
    {DOMINO(0, 1) | WINDOW_CELL(0, 2), 3},
    {DOMINO(1, 0) | WINDOW_CELL(2, 0), 3},
    {DOMINO(0, 1) | WINDOW_CELL(1, 0), 5},
    {DOMINO(0, 1) | WINDOW_CELL(1, 1), 5},
    {DOMINO(1, 0) | WINDOW_CELL(1, 1), 5},
    {DOMINO(1, 0) | WINDOW_CELL(1, -1), 5},
};

/* For each cell of a vector, the one that lies so far from it. */
ALWAYS_INLINE word_vector cells_at(const uint64_t *cells, size_t row_words, int down, int right)
{
    cells += down * (ptrdiff_t)row_words;
    const word_vector own = (word_vector)load_vector(cells);
    return right > 0   ? own >> right | (word_vector)load_vector(cells + 1) << (64 - right)
           : right < 0 ? own << -right | (word_vector)load_vector(cells - 1) >> (64 + right)
                       : own;
}

/* Looking two cells along the run catches nearly all; the floods reject the rest. */
ALWAYS_INLINE word_vector seeds_in(const uint64_t *cells, size_t row_words, bool diagonal)
{
    word_vector joined = {};
    UNROLLED
    for (int right = 2; right >= 0; right--) {
        joined |= cells_at(cells, row_words, -1, right + diagonal);
        if (diagonal && right == 0)
            joined |= cells_at(cells, row_words, -1, 0) | cells_at(cells, row_words, -1, -1);
        joined &= cells_at(cells, row_words, 0, right);
    }
    return cells_at(cells, row_words, 0, 0) & ~(joined | cells_at(cells, row_words, 0, -1));
}

void KERNEL(mark_seeds)(const struct worker *worker, uint32_t top, size_t rows, uint64_t *seeds)
{
    const size_t row_words = worker->row_words;
    const uint64_t *cells = slab_row(worker, top);
    const bool diagonal = worker->scan->diagonal;
    for (size_t i = 0; i < rows * row_words; i += VECTOR_WORDS)
        store_vector(seeds + i, (byte_vector)(diagonal ? seeds_in(cells + i, row_words, true)
                                                       : seeds_in(cells + i, row_words, false)));
}

/* The seeds that have the window's cells and none beside those. A seed has none above its row. */
ALWAYS_INLINE word_vector matches(const uint64_t *cells, size_t row_words, word_vector seeds,
                                  uint64_t window, bool diagonal)
{
    const uint64_t taller = window | window << 1 | window >> 1;
    const uint64_t widened = diagonal ? taller : window;
    const uint64_t nearby =
        (taller | widened << 8 | widened >> 8) & ~(WINDOW_CELL(0, -1) | WINDOW_CELL(0, 0));
    FOLDED
    for (int down = 0; down <= 3; down++) {
        FOLDED
        for (int right = -2; right <= 3; right++) {
            if (window & nearby & WINDOW_CELL(down, right))
                seeds &= cells_at(cells, row_words, down, right);
            else if (nearby & WINDOW_CELL(down, right))
                seeds &= ~cells_at(cells, row_words, down, right);
        }
    }
    return seeds;
}

ALWAYS_INLINE size_t counted_as(size_t speck, bool turns)
{
    return turns ? speck_table[speck].twin : speck;
}

/* Takes those of the first `kinds` whose shape is known. */
ALWAYS_INLINE void find_specks(const struct worker *worker, const uint64_t *cells, size_t words,
                               uint64_t *seeds, uint64_t *taken, struct specks *specks,
                               size_t kinds, bool turns, bool diagonal)
{
    const size_t row_words = worker->row_words;
    word_vector known[SPECK_SHAPES];
    word_vector counts[SPECK_SHAPES] = {};
    FOLDED
    for (size_t kind = 0; kind < kinds; kind++)
        known[kind] = (word_vector){} - (specks->shapes[kind] != NO_SHAPE);
    for (size_t i = 0; i < words; i += VECTOR_WORDS) {
        const word_vector all = (word_vector)load_vector(seeds + i);
        word_vector found[SPECK_SHAPES] = {};
        word_vector any = {};
        FOLDED
        for (size_t kind = 0; kind < kinds; kind++)
            found[counted_as(kind, turns)] |=
                matches(cells + i, row_words, all, speck_table[kind].window, diagonal);
        FOLDED
        for (size_t kind = 0; kind < kinds; kind++) {
            any |= found[kind] &= known[kind];
            counts[kind] += count_vector_bits(found[kind]);
        }
        store_vector(seeds + i, (byte_vector)(all ^ any));
        if (taken)
            store_vector(taken + i, load_vector(taken + i) | (byte_vector)any);
    }
    FOLDED
    for (size_t kind = 0; kind < kinds; kind++)
        specks->counts[kind] = (uint32_t)sum_words(counts[kind]);
}

ALWAYS_INLINE void choose_specks(const struct worker *worker, const uint64_t *cells, size_t words,
                                 uint64_t *seeds, uint64_t *taken, struct specks *specks,
                                 bool diagonal)
{
    if (taken)
        find_specks(worker, cells, words, seeds, taken, specks, 1, false, diagonal);
    else if (worker->scan->orientations > 1)
        find_specks(worker, cells, words, seeds, nullptr, specks, SPECK_SHAPES, true, diagonal);
    else
        find_specks(worker, cells, words, seeds, nullptr, specks, SPECK_SHAPES, false, diagonal);
}

/* Specks are only counted, so the memo must know them already, and no job may want them listed. */
struct specks KERNEL(take_specks)(const struct worker *worker, uint32_t top, size_t rows,
                                  uint64_t *seeds, uint64_t *taken)
{
    struct specks specks = {};
    if (worker->scan->lists_regions)
        return specks;
    bool knows_any = false;
    UNROLLED
    for (size_t i = 0; i < SPECK_SHAPES; i++) {
        const uint32_t shape = memo_shape(worker->memo.items, speck_table[i].window);
        /* Twins that the memo knows have the same shape, and the others have 0. */
        specks.shapes[counted_as(i, worker->scan->orientations > 1)] |= shape;
        knows_any |= shape != NO_SHAPE;
    }
    if (!knows_any)
        return specks;
    const size_t words = rows * worker->row_words;
    store_vector(seeds + words, (byte_vector){});
    if (worker->scan->diagonal)
        choose_specks(worker, slab_row(worker, top), words, seeds, taken, &specks, true);
    else
        choose_specks(worker, slab_row(worker, top), words, seeds, taken, &specks, false);
    return specks;
}
