/*
 * Peeling blocks into their patches (see patches.c). Vector r holds row r of many blocks. In each
 * step a flood sweeps down and up through them all. Where it is complete it is a patch: it is taken
 * from its block, and the next starts at the first cell that is left. The others just go on.
 *
 * A cell's label is how many patches are taken from its block, up to and including its own.
 */
#include "../links.h"
#include "../slices.h"
#include "handles.h"
#include "lanes.h"
#include "quilt.h"
#include "slab.h"

enum { LAST_ROW = PATCH_SIDE - 1 };

/* An empty row follows each block. */
struct peeling {
    short_vector cells[PATCH_SIDE + 1], floods[PATCH_SIDE + 1];
    short_vector busy;   /* the lanes that have a flood */
    short_vector missed; /* cells that a flood touches and lacks, in any of its rows */
    short_vector taken;  /* how many patches */
};

/* The sweep up also finds what is missed, which can only lie below or to the left. */
ALWAYS_INLINE void sweep(struct peeling *group, bool diagonal, bool upward)
{
    short_vector touched[GROUP_VECTORS] = {}, missed[GROUP_VECTORS] = {};
    for (size_t i = 0; i < PATCH_SIDE; i++) {
        const size_t row = upward ? LAST_ROW - i : i;
        UNROLLED
        for (size_t v = 0; v < GROUP_VECTORS; v++) {
            const short_vector cells = group[v].cells[row];
            short_vector wet = group[v].floods[row] | (touched[v] & cells);
            wet |= wet >> 1 & cells;
            group[v].floods[row] = wet |= cells & ~(cells + wet);
            touched[v] = diagonal ? wet | (wet + wet) | wet >> 1 : wet;
            missed[v] |= (wet >> 1 & (cells ^ wet)) |
                         (touched[v] & (group[v].cells[row + 1] ^ group[v].floods[row + 1]));
        }
    }
    for (size_t v = 0; v < GROUP_VECTORS && upward; v++)
        group[v].missed = missed[v];
}

ALWAYS_INLINE void flood(struct peeling *group, bool diagonal)
{
    sweep(group, diagonal, false);
    sweep(group, diagonal, true);
}

/* In the lanes that are `done`, takes the flood away and starts the next. */
ALWAYS_INLINE void start_next(struct peeling *peeling, short_vector done)
{
    short_vector unseeded = done;
    UNROLLED
    for (size_t row = 0; row < PATCH_SIDE; row++) {
        const short_vector patch = peeling->floods[row] & done;
        const short_vector cells = peeling->cells[row] ^= patch;
        peeling->floods[row] ^= patch ^ (cells & -cells & unseeded);
        unseeded &= (short_vector)(cells == 0);
    }
    peeling->busy ^= unseeded;
}

ALWAYS_INLINE void start_peeling(struct peeling *peeling, const struct quilt *quilt, size_t block)
{
    const short_vector none = {};
    UNROLLED
    for (size_t row = 0; row <= PATCH_SIDE; row++) {
        peeling->cells[row] =
            row < PATCH_SIDE ? load_shorts(quilt->cells + row * quilt->table_size + block) : none;
        peeling->floods[row] = none;
    }
    peeling->taken = none;
    peeling->busy = ~none;
    start_next(peeling, ~none);
}

/* Adds 1 to each byte of `labels` if that byte of `cells` has its one of the two `bits`. */
ALWAYS_INLINE void raise_where(uint16_t *labels, short_vector cells, unsigned bits)
{
    const byte_vector mask = (byte_vector)each_lane(bits, PATCH_SIDE);
    store_vector(labels, load_vector(labels) - (byte_vector)(((byte_vector)cells & mask) == mask));
}

/* The quilt is a copy, which no store can change. */
ALWAYS_INLINE void raise_labels(struct quilt quilt, size_t block, const short_vector *cells,
                                short_vector done)
{
    const short_vector top = cells[0] & done, bottom = cells[LAST_ROW] & done;
    const short_vector halves[2] = {(top & 0xFF) | bottom << 8, top >> 8 | bottom >> 8 << 8};
    UNROLLED
    for (size_t i = 0; i < PATCH_SIDE; i++) {
        raise_where(label_table(&quilt, COLUMNS, i) + block, cells[i] & done, 0x8001);
        raise_where(label_table(&quilt, ROWS, i) + block, halves[i / 8], 0x0101U << i % 8);
    }
}

/* Keeps a vector's floods, and a bit for each that is complete. */
ALWAYS_INLINE void take_complete(struct patches *patches, const struct quilt *quilt, size_t block,
                                 struct peeling *peeling, size_t kept)
{
    const short_vector done = peeling->busy & (short_vector)(peeling->missed == 0);
    const uint64_t complete = short_signs(done);
    store_word((uint8_t *)patches->complete.items + kept / 8, complete);
    if (complete) {
        store_tiles(patches->floods.items + kept, peeling->floods, PATCH_SIDE);
        raise_labels(*quilt, block, peeling->cells, done);
        peeling->taken -= done;
        start_next(peeling, done);
    }
}

/* Where each block's patches go, and what they are told of it. */
struct homes {
    uint32_t next[GROUP_BLOCKS], columns[GROUP_BLOCKS];
    uint64_t handles[GROUP_BLOCKS];
};

/* Returns how many patches the group has. */
static uint32_t find_homes(const struct worker *worker, const struct quilt *quilt, size_t block,
                           const struct peeling *group, struct homes *homes)
{
    uint32_t count = 0;
    for (size_t lane = 0; lane < GROUP_BLOCKS;) {
        const uint32_t above = (uint32_t)((block + lane) / quilt->course_blocks - 1) * PATCH_SIDE;
        const uint64_t handle =
            handle_make(PATCH_HANDLE, quilt->top + above, MIN(quilt->rows - above, PATCH_SIDE),
                        worker->patches.list.count);
        for (size_t x = (block + lane) % quilt->course_blocks;
             x < quilt->course_blocks && lane < GROUP_BLOCKS; x++, lane++) {
            quilt->starts[block + lane] = (uint32_t)worker->runs.open.count + count;
            homes->next[lane] = count;
            homes->columns[lane] = (uint32_t)x * PATCH_SIDE;
            homes->handles[lane] = handle;
            count += group[lane / PATCH_LANES].taken[lane % PATCH_LANES];
        }
    }
    return count;
}

/* Lists the complete floods, block by block. */
static bool list_patches(struct worker *worker, const struct quilt *quilt, size_t block,
                         const struct peeling *group, size_t kept)
{
    const struct allocator *allocator = &worker->allocator;
    struct patches *patches = &worker->patches;
    struct runs *runs = &worker->runs;
    struct homes homes;
    const uint32_t count = find_homes(worker, quilt, block, group, &homes);
    const size_t first_patch = patches->list.count, first_run = runs->open.count;
    if (!RESERVE(allocator, patches->list, first_patch + count) ||
        !RESERVE(allocator, patches->columns, first_patch + count) ||
        !RESERVE(allocator, patches->sources, count + LIST_SLACK) ||
        !RESERVE(allocator, runs->open, first_run + count) ||
        !RESERVE(allocator, runs->links, first_run + count))
        return false;
    patches->list.count += count;
    runs->links.count = runs->open.count += count;

    uint32_t *sources = patches->sources.items;
    uint32_t *targets = runs->links.items + first_run; /* until the links are written */
    KERNEL(list_bits)(sources, patches->complete.items, (kept + 63) / 64, 0);
    for (size_t i = 0; i < count; i++)
        targets[i] = homes.next[sources[i] % GROUP_BLOCKS]++;
    const struct patch *floods = patches->floods.items;
    struct patch *list = patches->list.items + first_patch;
    uint32_t *columns = patches->columns.items + first_patch;
    uint64_t *open = runs->open.items + first_run;
    for (size_t i = 0; i < count; i++) {
        const size_t from = sources[i], to = targets[i];
        copy_square(list + to, floods + from, PATCH_SIDE);
        columns[to] = homes.columns[from % GROUP_BLOCKS];
        open[to] = homes.handles[from % GROUP_BLOCKS] + to;
    }
    start_sets(runs->links.items, first_run, first_run + count);
    return true;
}

bool KERNEL(peel_group)(struct worker *worker, const struct quilt *quilt, size_t block)
{
    struct patches *patches = &worker->patches;
    struct peeling group[GROUP_VECTORS];
    for (size_t v = 0; v < GROUP_VECTORS; v++)
        start_peeling(&group[v], quilt, block + v * PATCH_LANES);
    size_t kept = 0;
    for (bool is_busy = true; is_busy;) {
        if (!RESERVE(&worker->allocator, patches->floods, kept + GROUP_BLOCKS) ||
            !RESERVE(&worker->allocator, patches->complete, kept / 64 + 2))
            return false;
        fetch_ahead(&worker->slab, GROUP_BLOCKS / 4);
        if (worker->scan->diagonal)
            flood(group, true);
        else
            flood(group, false);
        is_busy = false;
        for (size_t v = 0; v < GROUP_VECTORS; v++, kept += PATCH_LANES) {
            take_complete(patches, quilt, block + v * PATCH_LANES, &group[v], kept);
            is_busy |= short_signs(group[v].busy) != 0;
        }
    }
    return list_patches(worker, quilt, block, group, kept) && worker_took_steps(worker, kept);
}
