/*
 * A pillar is a run that repeats, unchanged, in the rows below it. Only its first and last runs are
 * listed, so stripes, rings, floor plans and enlarged pictures cost what their corners cost:
 *
 *     # # . . . .        # # . . . .
 *     . # . # # .        . v . v v .       v  a run with RUN_GOES_DOWN
 *     . # . # # .   ->   . . . . . .
 *     . # . # # .        . ^ . ^ ^ .       ^  a run with RUN_GOES_UP
 *
 * Nothing can touch a pillar between its ends, so uniting those is all that union-find needs.
 */
#include "../links.h"
#include "kernel.h"

bool KERNEL(pillars_start)(struct worker *worker)
{
    struct pillars *pillars = &worker->pillars;
    const size_t row_words = worker->row_words;
    pillars->any_stands = pillars->any_in_strip = false;
    pillars->idle_strips = 0;
    return RESERVE(&worker->allocator, pillars->standing,
                   (1 + rows_per_strip(worker)) * row_words) &&
           RESERVE(&worker->allocator, pillars->heads, 64 * row_words);
}

/* Pillars pay where nearly all ends of runs stay as they are. */
static bool is_calm(const uint64_t *cells, const uint64_t *changes, size_t words)
{
    unsigned ends = 0;
    unsigned moved = 0;
    for (size_t i = 0; i < words; i++) {
        uint64_t edges = cells[i] ^ cells[i] << 1;
        ends += count_bits(edges);
        moved += count_bits(edges & (changes[i] | changes[i] << 1));
    }
    return ends > 8 * (moved + 1);
}

/* Writes the runs of `cells` that the next row repeats, if they are worth it. */
static bool find_repeats(const struct worker *worker, uint32_t row, const uint64_t *cells,
                         uint64_t *repeats)
{
    const size_t words = worker->row_words;
    uint64_t *changes = worker->scratch.bits.items;
    for (size_t i = 0; i < words; i++)
        changes[i] = cells[i] ^ cells[words + i];
    if (row + 1 == worker->bottom || !is_calm(cells, changes, words)) {
        memset(repeats, 0, words * sizeof *repeats);
        return false;
    }
    keep_touched_runs(repeats, changes, cells, words, true, changes + words);
    for (size_t i = 0; i < words; i++)
        repeats[i] ^= cells[i];
    return true;
}

/* Where no pillar has stood for long, only every few strips are looked at. */
static bool skips_strip(struct pillars *pillars)
{
    enum { LONG = 16, FEW = 5 };
    pillars->idle_strips++;
    return pillars->idle_strips > LONG && pillars->idle_strips % FEW > 0;
}

void KERNEL(pillars_take)(struct worker *worker, uint32_t top, size_t rows)
{
    struct pillars *pillars = &worker->pillars;
    const size_t words = worker->row_words;
    uint64_t *cells = worker->runs.rows.items + words;
    uint64_t *standing = pillars->standing.items;
    pillars->any_in_strip = pillars->any_stands;
    if (!pillars->any_stands && (all_zero(cells, rows * words) || skips_strip(pillars)))
        return;
    if (!pillars->any_stands)
        memset(standing, 0, words * sizeof *standing);
    for (uint32_t row = 0; row < rows; row++, cells += words, standing += words) {
        const bool any_stood = pillars->any_stands;
        pillars->any_stands = find_repeats(worker, top + row, cells, standing + words);
        pillars->any_in_strip |= pillars->any_stands;
        for (size_t i = 0; i < words && any_stood; i++)
            cells[i] &= ~(standing[i] & standing[words + i]);
    }
    if (pillars->any_in_strip)
        pillars->idle_strips = 0;
}

void KERNEL(pillars_link)(struct worker *worker, size_t rows)
{
    struct pillars *pillars = &worker->pillars;
    struct runs *runs = &worker->runs;
    const size_t words = worker->row_words;
    uint64_t *standing = pillars->standing.items;
    if (!pillars->any_in_strip)
        return;
    for (size_t i = words; i < (1 + rows) * words; i++) {
        uint64_t ends = (standing[i - words] ^ standing[i]) & runs->starts.items[i];
        for (; ends; ends &= ends - 1) {
            uint32_t run = run_at(runs, 64 * i + lowest_bit(ends));
            uint32_t *head = &pillars->heads.items[run_first(runs->open.items[run])];
            bool is_head = standing[i] & ends & -ends;
            runs->open.items[run] |= is_head ? RUN_GOES_DOWN : RUN_GOES_UP;
            if (is_head)
                *head = run;
            else
                unite(runs->links.items, *head, run);
        }
    }
    carry_last_row(standing, rows, words);
}

size_t KERNEL(pillars_list)(const struct worker *worker, uint32_t *heads)
{
    const struct pillars *pillars = &worker->pillars;
    if (!pillars->any_stands)
        return 0;
    const uint64_t *cells = pillars->standing.items;
    uint64_t *starts = worker->scratch.bits.items;
    uint64_t left = 0;
    for (size_t i = 0; i < worker->row_words; left = cells[i++] >> 63)
        starts[i] = cells[i] & ~(cells[i] << 1 | left);
    const size_t count = KERNEL(list_bits)(heads, starts, worker->row_words, 0);
    for (size_t i = 0; i < count; i++)
        heads[i] = pillars->heads.items[heads[i]];
    return count;
}

/* Of two heads in one column, only the later can still stand. */
void KERNEL(pillars_renumber)(struct worker *worker, size_t first_moved)
{
    const u64_array *open = &worker->runs.open;
    for (size_t i = first_moved; i < open->count && worker->pillars.any_stands; i++)
        if (open->items[i] & RUN_GOES_DOWN)
            worker->pillars.heads.items[run_first(open->items[i])] = (uint32_t)i;
}
