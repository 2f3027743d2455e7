/*
 * Seeds are the cells that could be the first of their region: they start a run that has nothing
 * joined to it from above. Specks are the commonest shapes, which need no flood. A few shifts find
 * all of one shape in a vector of cells.
 */
#include "windows.h"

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

/* Leaves a bitmap for each shape in worker->windows.specks, `room` words apart. */
ALWAYS_INLINE void find_specks(const struct worker *worker, uint32_t top, size_t words, size_t room,
                               uint64_t *seeds, size_t shapes, bool diagonal)
{
    const uint64_t *cells = slab_row(worker, top);
    const size_t row_words = worker->row_words;
    uint64_t *found = worker->windows.specks.items;
    for (size_t i = 0; i < words; i += VECTOR_WORDS) {
        const word_vector all = (word_vector)load_vector(seeds + i);
        word_vector matched[SPECK_SHAPES];
        word_vector rest = all;
        UNROLLED
        for (size_t shape = 0; shape < shapes; shape++) {
            matched[shape] = matches(cells + i, row_words, all, speck_windows[shape], diagonal);
            rest ^= matched[shape];
        }
        UNROLLED
        for (size_t shape = 0; shape < shapes; shape++)
            store_vector(found + shape * room + i, (byte_vector)matched[shape]);
        store_vector(seeds + i, (byte_vector)rest);
    }
}

/* Specks are only counted, so the memo must know them already, and no job may want them listed. */
struct specks KERNEL(take_specks)(const struct worker *worker, uint32_t top, size_t rows,
                                  uint64_t *seeds, uint64_t *taken)
{
    struct specks specks = {0};
    bool knows_all = true;
    for (size_t i = 0; i < SPECK_SHAPES; i++) {
        specks.shapes[i] = memo_shape(worker->windows.memo.items, speck_windows[i]);
        knows_all &= specks.shapes[i] != NO_SHAPE;
    }
    if (worker->scan->lists_regions || specks.shapes[0] == NO_SHAPE)
        return specks;

    const size_t words = rows * worker->row_words;
    const size_t room = words + VECTOR_WORDS;
    const size_t shapes = knows_all && !taken ? SPECK_SHAPES : 1;
    if (shapes == 1 && worker->scan->diagonal)
        find_specks(worker, top, words, room, seeds, 1, true);
    else if (shapes == 1)
        find_specks(worker, top, words, room, seeds, 1, false);
    else if (worker->scan->diagonal)
        find_specks(worker, top, words, room, seeds, SPECK_SHAPES, true);
    else
        find_specks(worker, top, words, room, seeds, SPECK_SHAPES, false);

    const uint64_t *found = worker->windows.specks.items;
    for (size_t i = 0; i < shapes; i++)
        specks.counts[i] = (uint32_t)count_cells(found + i * room, words);
    for (size_t i = 0; i < words && taken; i++)
        taken[i] |= found[i];
    return specks;
}
