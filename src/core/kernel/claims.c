/*
 * Marking the floods of windows.c as taken. Each is first written back to where its window came
 * from. It then moves up a bit with each row, like the columns:
 *
 *     row of the seed     bits 1 2 3  ->  bit 1 is taken
 *     the next row        bits 0 1 2  ->  bit 1 is taken
 */
#include "windows.h"

void KERNEL(claims_start)(const struct worker *worker)
{
    const size_t pitch = 64 * worker->row_words;
    memset(worker->windows.claims.items, 0, rows_per_strip(worker) * pitch + 2 * STRIP_MARGIN);
    memset(worker->windows.claims_above.items, 0, pitch);
}

/* This leaves the row's claims empty again. */
static void mark_row(const struct worker *worker, uint32_t row, uint8_t *claims)
{
    uint64_t *taken = worker->slab.taken.items + slab_word(worker, row);
    uint8_t *above = worker->windows.claims_above.items;
    for (const uint64_t *end = taken + worker->row_words; taken < end; taken++) {
        uint64_t cells = 0;
        UNROLLED
        for (int x = 0; x < 64; x += VECTOR_BYTES, above += VECTOR_BYTES, claims += VECTOR_BYTES) {
            const byte_vector all = load_vector(above) >> 1 | load_vector(claims);
            store_vector(above, all);
            store_vector(claims, (byte_vector){});
            cells |= byte_signs((byte_vector)((word_vector)all << 6)) << x;
        }
        *taken |= cells;
    }
}

void KERNEL(claim_strip)(const struct worker *worker, const struct strip *strip)
{
    const uint32_t *origins = worker->windows.origins.items;
    const uint64_t *floods = worker->windows.floods.items;
    uint8_t *claims = worker->windows.claims.items;
    /* Neighbouring windows overlap, and a load that overlaps a recent store has to wait for it.
     * Every fourth window is far enough away. */
    for (size_t first = 0, count = strip->floods; first < 4; first++)
        for (size_t i = first; i < count; i += 4)
            store_word(claims + origins[i], load_word(claims + origins[i]) | floods[i]);
    for (uint32_t row = 0; row < strip->rows; row++)
        mark_row(worker, strip->top + row, claims + STRIP_MARGIN + 64 * worker->row_words * row);
}

void KERNEL(claims_finish)(const struct worker *worker, uint32_t end)
{
    for (uint32_t row = end; row < end + WINDOW_REACH - 1; row++)
        mark_row(worker, row, worker->windows.claims.items + STRIP_MARGIN);
}
