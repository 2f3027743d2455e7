/*
 * A label for each cell, in three steps: link each band's runs, number the regions, and paint.
 *
 * Where a run lies is never listed. Runs are numbered in reading order, so painting only has to
 * count their ends in the packed rows. A band also links the row above it, and the two copies of
 * that row's runs are what joins it to the band above.
 */
#include "../links.h"
#include "kernel.h"

/* Cells are painted four at a time. They hold two runs at most, whose labels are always read. */
enum { GROUP = 4, GROUP_MASK = (1 << GROUP) - 1, LABELS_READ = 2 };

typedef int32_t group_vector __attribute__((vector_size(GROUP * sizeof(int32_t))));

static bool link_strip(struct worker *worker, uint32_t top, size_t rows)
{
    KERNEL(pack_rows)(worker, (ptrdiff_t)top, rows, worker->runs.rows.items + worker->row_words);
    if (!KERNEL(runs_link)(worker, rows))
        return false;
    carry_last_row(worker->runs.rows.items, rows, worker->row_words);
    return true;
}

bool KERNEL(link_band)(struct worker *worker)
{
    struct labelling *labelling = &worker->labelling;
    size_t row_words = worker->row_words;
    size_t strip_rows = rows_per_strip(worker);
    if (!RESERVE(&worker->allocator, labelling->rows, (worker->bottom - worker->top) * row_words) ||
        !scratch_start(worker) || !KERNEL(runs_start)(worker) ||
        (worker->top > 0 && !link_strip(worker, worker->top - 1, 1)))
        return false;
    labelling->shared_runs = worker->runs.links.count;
    labelling->first_run = 0;

    for (uint32_t top = worker->top; top < worker->bottom; top += (uint32_t)strip_rows) {
        size_t rows = MIN(strip_rows, worker->bottom - top);
        if (!link_strip(worker, top, rows) || !worker_passed_rows(worker, rows))
            return false;
        memcpy(labelling->rows.items + (top - worker->top) * row_words,
               worker->runs.rows.items + row_words, rows * row_words * sizeof(uint64_t));
    }
    return true;
}

static void append_band(u32_array *links, struct worker *below)
{
    const u32_array *more = &below->runs.links;
    uint32_t seam = (uint32_t)links->count;
    uint32_t shared = (uint32_t)below->labelling.shared_runs;
    for (size_t i = 0; i < more->count; i++)
        links->items[seam + i] = seam + more->items[i];
    links->count += more->count;
    for (uint32_t i = 0; i < shared; i++)
        unite(links->items, seam - shared + i, seam + i);
    below->labelling.first_run = seam + shared;
}

/* Replaces links by labels. A root is its region's first run, and any other run links to one that
 * has its label already. Returns the latest label. */
static uint32_t label_links(uint32_t *links, size_t first, size_t end, uint32_t latest)
{
    for (size_t i = first; i < end; i++) {
        uint32_t link = links[i];
        latest += link == i;
        links[i] = latest;
        links[i] = links[link];
    }
    return latest;
}

bool KERNEL(number_runs)(struct worker *workers, unsigned bands, uint64_t *count)
{
    u32_array *links = &workers->runs.links;
    size_t total = 0;
    for (unsigned i = 0; i < bands; i++)
        total += workers[i].runs.links.count;
    if (!RESERVE(&workers->allocator, *links, total + LABELS_READ))
        return false;
    memset(links->items + total, 0, LABELS_READ * sizeof *links->items);
    for (unsigned i = 1; i < bands; i++) {
        append_band(links, &workers[i]);
        if (!worker_took_steps(workers, workers[i].runs.links.count))
            return false;
    }

    uint32_t latest = 0;
    for (size_t first = 0; first < total; first += STEPS_PER_REPORT) {
        size_t end = MIN(first + STEPS_PER_REPORT, total);
        latest = label_links(links->items, first, end, latest);
        if (!worker_took_steps(workers, end - first))
            return false;
    }
    for (unsigned i = 0; i < bands; i++)
        workers[i].labelling.run_labels = links->items;
    *count = latest;
    return true;
}

/* Adding its lowest bit to a group carries through the first run, and clears it. */
#define LATER_RUNS(cells) ((cells) & ((cells) + ((cells) & -(cells))))
#define LANES(bits) {-((bits) & 1), -((bits) >> 1 & 1), -((bits) >> 2 & 1), -((bits) >> 3 & 1)}
#define RUN_MASKS(cells) {LANES((cells) ^ LATER_RUNS(cells)), LANES(LATER_RUNS(cells))}

/* For each group of cells, the lanes of its first run and of its second. */
static const group_vector run_masks[1 << GROUP][LABELS_READ] = {
    RUN_MASKS(0),  RUN_MASKS(1),  RUN_MASKS(2),  RUN_MASKS(3), RUN_MASKS(4),  RUN_MASKS(5),
    RUN_MASKS(6),  RUN_MASKS(7),  RUN_MASKS(8),  RUN_MASKS(9), RUN_MASKS(10), RUN_MASKS(11),
    RUN_MASKS(12), RUN_MASKS(13), RUN_MASKS(14), RUN_MASKS(15)};

/* `ends` has the last cell of each run. Returns the label of the first run that has not ended. */
ALWAYS_INLINE const uint32_t *paint_word(uint32_t *out, size_t count, uint64_t cells, uint64_t ends,
                                         const uint32_t *labels)
{
    /* No two ends are neighbours, so each pair of bits has one at most. */
    uint64_t pairs = (ends | ends >> 1) & UINT64_C(0x5555555555555555);
    uint64_t group_ends = (pairs + (pairs >> 2)) & UINT64_C(0x3333333333333333);
    UNROLLED
    for (size_t x = 0; x < count; x += GROUP) {
        const group_vector *masks = run_masks[cells >> x & GROUP_MASK];
        group_vector group = (masks[0] & (int32_t)labels[0]) | (masks[1] & (int32_t)labels[1]);
        memcpy(out + x, &group, sizeof group);
        labels += group_ends >> x & GROUP_MASK;
    }
    return labels;
}

static const uint32_t *paint_row(uint32_t *out, size_t columns, const uint64_t *cells,
                                 const uint32_t *labels)
{
    for (; columns >= 64; columns -= 64, out += 64, cells++) {
        uint64_t ends = *cells & ~(*cells >> 1 | cells[1] << 63);
        if (*cells == 0 || (*cells == UINT64_MAX && ends == 0)) {
            uint32_t label = *labels & (uint32_t)*cells;
            for (size_t x = 0; x < 64; x++)
                out[x] = label;
        } else {
            labels = paint_word(out, 64, *cells, ends, labels);
        }
    }
    /* The last group may reach past the row. */
    uint32_t rest[64];
    labels = paint_word(rest, columns, *cells, *cells & ~(*cells >> 1), labels);
    memcpy(out, rest, columns * sizeof *out);
    return labels;
}

bool KERNEL(paint_band)(struct worker *worker)
{
    const struct labelling *labelling = &worker->labelling;
    const uint32_t *labels = labelling->run_labels + labelling->first_run;
    const uint64_t *cells = labelling->rows.items;
    size_t columns = worker->scan->grid->columns;
    for (size_t row = worker->top; row < worker->bottom; row++, cells += worker->row_words) {
        labels = paint_row(worker->scan->labels + row * columns, columns, cells, labels);
        if (!worker_passed_rows(worker, 1))
            return false;
    }
    return true;
}
