/* Operations on whole runs of packed rows, which take no step for each run. */
#ifndef JOGAK_ROWS_H
#define JOGAK_ROWS_H

#include "../array.h"
#include "../vector.h"

ALWAYS_INLINE bool all_zero(const uint64_t *words, size_t count)
{
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= words[i];
    return any == 0;
}

/* Each cell's left neighbour. The bit before a row is the last of the row above, which is 0. */
ALWAYS_INLINE uint64_t to_the_left(const uint64_t *cells, size_t i)
{
    return cells[i] << 1 | (cells + i)[-1] >> 63;
}

/* The first cell of each run, and the one after its last. */
ALWAYS_INLINE void mark_edges(uint64_t *restrict edges, const uint64_t *cells, size_t words)
{
    edges[0] = cells[0] ^ cells[0] << 1;
    for (size_t i = 1; i < words; i++)
        edges[i] = cells[i] ^ to_the_left(cells, i);
}

ALWAYS_INLINE size_t count_runs(const uint64_t *cells, size_t words)
{
    size_t runs = count_bits(cells[0] & ~(cells[0] << 1));
    for (size_t i = 1; i < words; i++)
        runs += count_bits(cells[i] & ~to_the_left(cells, i));
    return runs;
}

/* For a few rows, a call of memmove costs more than the copy. `to` is not after `from`. */
ALWAYS_INLINE void copy_words(uint64_t *to, const uint64_t *from, size_t words)
{
    const size_t whole = words - words % VECTOR_WORDS;
    for (size_t i = 0; i < whole; i += VECTOR_WORDS)
        store_vector(to + i, load_vector(from + i));
    for (size_t i = whole; i < words; i++)
        to[i] = from[i];
}

/* Each cell of `from`, with those to its left and right. */
ALWAYS_INLINE void widen_row(uint64_t *restrict to, const uint64_t *restrict from, size_t words)
{
    const size_t last = words - 1;
    for (size_t i = 1; i < last; i++)
        to[i] = from[i] | from[i] << 1 | from[i] >> 1 | from[i - 1] >> 63 | from[i + 1] << 63;
    to[last] = from[last] | from[last] << 1 | from[last] >> 1 | (last ? from[last - 1] >> 63 : 0);
    if (last)
        to[0] = from[0] | from[0] << 1 | from[0] >> 1 | from[1] << 63;
}

/* A bit for each word whose last run goes on in the next word, but is marked in only one of them.
 */
ALWAYS_INLINE uint64_t find_cuts(const uint64_t *marks, const uint64_t *cells, size_t words)
{
    uint64_t cuts = 0;
    size_t i = 0;
    for (; i + VECTOR_WORDS <= words; i += VECTOR_WORDS) {
        const word_vector goes_on =
            (word_vector)load_vector(cells + i) & (word_vector)load_vector(cells + i + 1) << 63;
        const word_vector differs =
            (word_vector)load_vector(marks + i) ^ (word_vector)load_vector(marks + i + 1) << 63;
        cuts |= word_signs(goes_on & differs) << i;
    }
    for (; i < words; i++)
        cuts |= (cells[i] & cells[i + 1] << 63 & (marks[i] ^ marks[i + 1] << 63)) >> 63 << i;
    return cuts;
}

/* Marks the run on both sides of the cut after this word, and on through any full words. */
ALWAYS_INLINE void mend_cut(uint64_t *marks, const uint64_t *cells, size_t word)
{
    size_t right = word + 1;
    for (; cells[right] == UINT64_MAX && marks[right] == 0; right++)
        marks[right] = UINT64_MAX;
    marks[right] |= cells[right] & ~(cells[right] + 1);
    for (; word > 0 && cells[word] == UINT64_MAX && marks[word] == 0; word--)
        marks[word] = UINT64_MAX;
    marks[word] |=
        cells[word] == UINT64_MAX ? UINT64_MAX : ~UINT64_C(1) << highest_bit(~cells[word]);
}

/* The runs within each word that have a mark. An addition carries it to the right end of its run.
 * Nothing carries the other way, so there it moves by 1, 2, 4 and so on. */
ALWAYS_INLINE word_vector marked_runs(word_vector marks, word_vector cells)
{
    word_vector reached = cells & (marks | ~(cells + (marks & cells)));
    UNROLLED
    for (int step = 1; step < 64; step *= 2) {
        reached |= reached >> step & cells;
        cells &= cells >> step;
    }
    return reached;
}

/* Writes the runs of `cells` that have a mark. Few are left half marked where they cross from word
 * to word, and those are mended. */
ALWAYS_INLINE void keep_marked_runs(uint64_t *runs, const uint64_t *marks, const uint64_t *cells,
                                    size_t words)
{
    size_t i = 0;
    for (; i + VECTOR_WORDS <= words; i += VECTOR_WORDS)
        store_vector(runs + i, (byte_vector)marked_runs((word_vector)load_vector(marks + i),
                                                        (word_vector)load_vector(cells + i)));
    for (; i < words; i++)
        runs[i] = marked_runs((word_vector){marks[i]}, (word_vector){cells[i]})[0];
    for (size_t first = 0; first + 1 < words; first += 64)
        for (uint64_t cuts = find_cuts(runs + first, cells + first, MIN(words - 1 - first, 64));
             cuts; cuts &= cuts - 1)
            mend_cut(runs, cells, first + lowest_bit(cuts));
}

/* The same for the runs that touch a mark in the row above or below. `scratch` is a row too. */
ALWAYS_INLINE void keep_touched_runs(uint64_t *runs, const uint64_t *marks, const uint64_t *cells,
                                     size_t words, bool diagonal, uint64_t *scratch)
{
    if (diagonal)
        widen_row(scratch, marks, words);
    keep_marked_runs(runs, diagonal ? scratch : marks, cells, words);
}

#endif
