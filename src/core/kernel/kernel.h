/*
 * The kernel finds the regions in a band of rows, from top to bottom. band.c drives its
 * stages. Each takes one kind of work, and passes on the cells that remain:
 *
 *     stage                    takes                               and hands on
 *     slab.c: windows.c        regions that fit 6 x 6              to recognise.c, then tiles.c
 *             frames.c         regions that fit 30 x 30            to tiles.c
 *     patches.c                a slab that tangle.c finds tangled  handles, in place of runs
 *     strands.c                lines that do not fork              handles, and their last runs
 *     pillars.c                runs that repeat the row above      their ends, as runs
 *     runs.c, harvest.c        anything else                       to tally.c
 *
 * Only the last is needed for a right answer. tally.c chooses a region's kind of form, by its shape
 * alone, so equal shapes always meet. tiles.c makes the small forms and canonical.c the others,
 * from runs (run_forms.h), patches (patch_forms.c) or outlines (trace.c, extremes.c, outlines.c).
 *
 * Labelling needs no shapes: label.c uses only pack.c and the links of runs.c.
 *
 * This folder is written once and compiled for each instruction set, which KERNEL_NAME names.
 * Functions that return bool return false when memory runs out or the job is cancelled.
 */
#ifndef JOGAK_KERNEL_H
#define JOGAK_KERNEL_H

#include "../geometry.h"
#include "../worker.h"
#include "rows.h"

#define KERNEL_PASTE(name, set) jogak_##name##_##set
#define KERNEL_EXPAND(name, set) KERNEL_PASTE(name, set)
#define KERNEL(name) KERNEL_EXPAND(name, KERNEL_NAME)

/* A vector holds a row of each of so many patches. */
enum { PATCH_LANES = 8 * VECTOR_BYTES / PATCH_SIDE };

static inline size_t rows_per_strip(const struct worker *worker)
{
    size_t rows = MAX(STRIP_CELLS / (64 * worker->row_words), 1);
    return MIN(rows, worker->bottom - worker->top);
}

/* Rows are packed with the leftmost cell in the lowest bit, and the regions' cells as 1. Rows
 * outside the grid are empty. */
void KERNEL(pack_rows)(const struct worker *worker, ptrdiff_t top, size_t count, uint64_t *words);

/* Writes `base` plus the position of each set bit, and up to LIST_SLACK items of no meaning after
 * those. Returns how many bits are set. */
enum { LIST_SLACK = VECTOR_BYTES, LIST_CHUNK_WORDS = 256 };
size_t KERNEL(list_bits)(uint32_t *list, const uint64_t *words, size_t count, uint32_t base);

/* Byte n of an entry is the position of the nth bit that is set in its index. */
[[gnu::visibility("hidden")]] extern const uint64_t KERNEL(bit_positions)[256];

/* Writes only the lowest byte of each position, which is quicker where bits are dense. It too
 * needs the slack. */
void KERNEL(list_low_bytes)(uint8_t *list, const uint64_t *words, size_t count);

/* Lists where each run of some rows starts and ends. `scratch` is as long as they are. */
ALWAYS_INLINE size_t list_edges(uint32_t *edges, const uint64_t *cells, size_t words,
                                uint64_t *scratch)
{
    mark_edges(scratch, cells, words);
    return KERNEL(list_bits)(edges, scratch, words, 0);
}

static inline bool scratch_start(struct worker *worker)
{
    struct scratch *scratch = &worker->scratch;
    const size_t words = rows_per_strip(worker) * worker->row_words;
    return RESERVE(&worker->allocator, scratch->bits, words + worker->row_words + VECTOR_WORDS) &&
           RESERVE(&worker->allocator, scratch->positions, 64 * words + LIST_SLACK) &&
           RESERVE(&worker->allocator, scratch->partners, 64 * words + LIST_SLACK);
}

bool KERNEL(slab_start)(struct worker *worker);
/* Moves the slab down, and counts the regions there that fit a window or a frame. */
bool KERNEL(slab_take_next)(struct worker *worker);
/* Writes the cells that are left in some of its rows. */
void KERNEL(slab_read)(const struct worker *worker, uint32_t top, size_t rows, uint64_t *left);

void KERNEL(patches_start)(struct worker *worker);
/* Lists and links all that is left of the slab, or else nothing. */
bool KERNEL(patches_take)(struct worker *worker, bool *taken);

void KERNEL(strands_start)(struct worker *worker);
/* Before the slab's runs are listed: takes all but the first and last runs of its strands. */
bool KERNEL(strands_take)(struct worker *worker);
/* After that: joins those two, in the strands and runs from these numbers on. */
void KERNEL(strands_link)(struct worker *worker, size_t first_strand, size_t first_run);

ALWAYS_INLINE bool has_handles(const struct worker *worker)
{
    return worker->strands.list.count > 0 || worker->patches.list.count > 0;
}

/* Takes from another worker, or keeps of its own, the records of its handles from this run on. */
bool KERNEL(keep_records)(struct worker *worker, const struct worker *from, size_t first_run);

/* Tells the census of the small regions that only the memo has counted. */
void KERNEL(recognise_finish)(struct worker *worker);

bool KERNEL(runs_start)(struct worker *worker);
/* Adds a link for each run of the strip that follows the first row of worker->runs.rows. */
bool KERNEL(runs_link)(struct worker *worker, size_t rows);
/* Lists the runs that were just linked. */
bool KERNEL(runs_list)(struct worker *worker, uint32_t top, size_t rows);
bool KERNEL(runs_join_band)(struct worker *worker, struct worker *below);

/* The number of the last run that starts before this bit of some rows, given their ranks. */
ALWAYS_INLINE size_t run_before(const uint64_t *starts, const uint32_t *ranks, size_t bit)
{
    return ranks[bit / 64] - (size_t)count_bits(starts[bit / 64] >> bit % 64);
}

/* The number of the run that has this bit of worker->runs.rows, once the strip is linked. */
ALWAYS_INLINE uint32_t run_at(const struct runs *runs, size_t bit)
{
    return (uint32_t)run_before(runs->starts.items, runs->ranks.items, bit + 1);
}

/* Moves a strip's last row to its front, as the row above the next. */
ALWAYS_INLINE void carry_last_row(uint64_t *strip, size_t rows, size_t row_words)
{
    copy_words(strip, strip + rows * row_words, row_words);
}

bool KERNEL(pillars_start)(struct worker *worker);
/* Before a strip's runs are linked. It also reads the row that follows the strip. */
void KERNEL(pillars_take)(struct worker *worker, uint32_t top, size_t rows);
/* After they are listed. */
void KERNEL(pillars_link)(struct worker *worker, size_t rows);
/* The first runs of the pillars that still stand. `heads` has room for a row's runs and LIST_SLACK.
 */
size_t KERNEL(pillars_list)(const struct worker *worker, uint32_t *heads);
void KERNEL(pillars_renumber)(struct worker *worker, size_t first_moved);

bool KERNEL(link_band)(struct worker *worker);
bool KERNEL(number_runs)(struct worker *workers, unsigned bands, uint64_t *count);
bool KERNEL(paint_band)(struct worker *worker);

/* Counts and removes the regions that cannot grow, now that the rows above `end` are taken. Each
 * run that stays then links straight to its root. */
bool KERNEL(harvest)(struct worker *worker, uint32_t end);

bool KERNEL(tally_start)(struct worker *worker);
/* Counts a region, by the next call of tally_finish at the latest. Its runs and handles are in
 * reading order, and a vector may be read from the last. */
bool KERNEL(tally_runs)(struct worker *worker, const uint64_t *runs, size_t run_count);
bool KERNEL(tally_finish)(struct worker *worker);

ALWAYS_INLINE bool count_region(struct worker *worker, uint32_t id, uint64_t place)
{
    struct shape *shape = census_shape(&worker->census, id);
    shape->count[worker->scan->kind]++;
    shape->first = MIN(shape->first, place);
    if (!worker->scan->lists_regions)
        return true;
    region_array *regions = &worker->late_regions;
    if (!RESERVE(&worker->allocator, *regions, regions->count + 1))
        return false;
    regions->items[regions->count++] = (struct region){place, id, {NO_PARTNER}};
    return true;
}

bool KERNEL(tiles_start)(struct worker *worker);
bool KERNEL(tiles_count)(struct worker *worker, unsigned side);

#endif
