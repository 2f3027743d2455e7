/*
 * Seeds are the cells that could be the first of their region: they start a run that has nothing
 * joined to it from above. Specks are the commonest shapes, which need no flood. A few shifts find
 * all of one shape in a vector of cells.
 */
#include "slab.h"

static const uint64_t speck_windows[SPECK_SHAPES] = {
    WINDOW_CELL(0, 0),
    WINDOW_CELL(0, 0) | WINDOW_CELL(0, 1),
    WINDOW_CELL(0, 0) | WINDOW_CELL(1, 0),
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
    word_vector joined = {0};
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
    store_vector(seeds + rows * row_words, (byte_vector){0});
}

/* The seeds that have the window's cells and none beside those. A seed has none above its row. */
ALWAYS_INLINE word_vector matches(const uint64_t *cells, size_t row_words, word_vector seeds,
                                  uint64_t window, bool diagonal)
{
    const uint64_t taller = window | window << 1 | window >> 1;
    const uint64_t widened = diagonal ? taller : window;
    const uint64_t nearby =
        (taller | widened << 8 | widened >> 8) & ~(WINDOW_CELL(0, -1) | WINDOW_CELL(0, 0));
    UNROLLED
    for (int down = 0; down <= 2; down++) {
        UNROLLED
        for (int right = -1; right <= 2; right++) {
            if (window & nearby & WINDOW_CELL(down, right))
                seeds &= cells_at(cells, row_words, down, right);
            else if (nearby & WINDOW_CELL(down, right))
                seeds &= ~cells_at(cells, row_words, down, right);
        }
    }
    return seeds;
}

ALWAYS_INLINE void take(const uint64_t *cells, size_t row_words, size_t words, uint64_t *seeds,
                        size_t shape_count, bool diagonal, uint64_t *taken, struct specks *specks)
{
    uint64_t allowed[SPECK_SHAPES];
    uint32_t counts[SPECK_SHAPES] = {0};
    for (size_t shape = 0; shape < shape_count; shape++)
        allowed[shape] = -(uint64_t)(specks->shapes[shape] != NO_SHAPE);
    for (size_t i = 0; i < words; i += VECTOR_WORDS) {
        const word_vector all = (word_vector)load_vector(seeds + i);
        word_vector any = {0};
        UNROLLED
        for (size_t shape = 0; shape < shape_count; shape++) {
            const word_vector found =
                allowed[shape] & matches(cells + i, row_words, all, speck_windows[shape], diagonal);
            any |= found;
            UNROLLED
            for (size_t lane = 0; lane < VECTOR_WORDS; lane++)
                counts[shape] += count_bits(found[lane]);
        }
        store_vector(seeds + i, (byte_vector)(all ^ any));
        if (taken)
            store_vector(taken + i, load_vector(taken + i) | (byte_vector)any);
    }
    memcpy(specks->counts, counts, sizeof counts);
}

/*
 * Removes the seeds of specks that the memo knows, unless each region must be listed. Where cells
 * are marked as `taken`, that is done only for single cells, which are their own seeds.
 */
struct specks KERNEL(take_specks)(const struct worker *worker, uint32_t top, size_t rows,
                                  uint64_t *seeds, uint64_t *taken)
{
    struct specks specks = {0};
    if (worker->scan->lists_regions)
        return specks;
    for (size_t i = 0; i < SPECK_SHAPES; i++) {
        const struct memo *memo = worker->windows.memo.items;
        const size_t slot = memo_slot(speck_windows[i]);
        specks.shapes[i] = memo->windows[slot] == speck_windows[i] ? memo->shapes[slot] : NO_SHAPE;
    }
    const uint64_t *cells = slab_row(worker, top);
    const size_t row_words = worker->row_words;
    const size_t words = rows * row_words;
    if (taken && worker->scan->diagonal)
        take(cells, row_words, words, seeds, 1, true, taken, &specks);
    else if (taken)
        take(cells, row_words, words, seeds, 1, false, taken, &specks);
    else if (worker->scan->diagonal)
        take(cells, row_words, words, seeds, SPECK_SHAPES, true, NULL, &specks);
    else
        take(cells, row_words, words, seeds, SPECK_SHAPES, false, NULL, &specks);
    return specks;
}
