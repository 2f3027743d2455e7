#include "regions.h"

#include "geometry.h"
#include "grid.h"
#include "vector.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

/* Regions are dealt by where they start in a grid of this width, or if it is 0, by their copies. */
struct dealing {
    size_t piles;
    uint64_t columns;
    unsigned shift;
};

ALWAYS_INLINE size_t pile_of(const struct region *region, struct dealing dealing)
{
    const jogak_position first = place_first(region->place);
    return dealing.columns ? (size_t)((first.row * dealing.columns + first.column) >> dealing.shift)
                           : (~region->copies >> dealing.shift) % DIGITS;
}

/* A counting sort, which is stable. */
ALWAYS_INLINE bool deal(const struct allocator *allocator, struct sorter *sorter,
                        region_array *regions, struct dealing dealing)
{
    const size_t count = regions->count;
    if (!RESERVE(allocator, sorter->spare, count) ||
        !RESERVE(allocator, sorter->starts, dealing.piles + 1))
        return false;
    const struct region *from = regions->items;
    uint32_t *starts = memset(sorter->starts.items, 0, (dealing.piles + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[pile_of(&from[i], dealing) + 1]++;
    for (uint32_t pile = 1, total = 0; pile < dealing.piles; pile++)
        starts[pile] = total += starts[pile];
    for (size_t i = 0; i < count; i++)
        sorter->spare.items[starts[pile_of(&from[i], dealing)]++] = from[i];
    sorter->spare.count = count;
    SWAP(*regions, sorter->spare);
    return true;
}

/* With a pile for each region, few are left out of order. At worst a region passes one other for
 * each cell of its pile's stretch, which in all is no more steps than the grid has cells. */
bool jogak_regions_sort(const struct allocator *allocator, struct progress *progress,
                        struct sorter *sorter, region_array *regions, const jogak_grid *grid)
{
    if (regions->count < 2)
        return true;
    unsigned shift = 0;
    while (grid_cells(grid) >> shift > 2 * (uint64_t)regions->count)
        shift++;
    if (!jogak_progress_report(progress) ||
        !deal(allocator, sorter, regions,
              (struct dealing){(size_t)(grid_cells(grid) >> shift) + 1, grid->columns, shift}))
        return false;

    struct region *items = regions->items;
    for (size_t i = 1; i < regions->count; i++) {
        const struct region region = items[i];
        size_t to = i;
        for (; to > 0 && items[to - 1].place > region.place; to--)
            items[to] = items[to - 1];
        items[to] = region;
    }
    return true;
}

/* Where shapes are many, nearly all come once. Those only move to the back. */
bool jogak_regions_rank(const struct allocator *allocator, struct progress *progress,
                        struct sorter *sorter, region_array *regions)
{
    region_array *repeated = &sorter->repeated;
    uint64_t bits = 0;
    repeated->count = 0;
    if (!RESERVE(allocator, *repeated, regions->count))
        return false;
    for (size_t i = 0; i < regions->count; i++) {
        bits |= regions->items[i].copies;
        repeated->items[repeated->count] = regions->items[i];
        repeated->count += regions->items[i].copies > 1;
    }
    for (size_t i = regions->count, back = i; i-- > 0;) {
        const struct region region = regions->items[i];
        regions->items[back - 1] = region;
        back -= region.copies <= 1;
    }
    for (unsigned shift = 0; bits >> shift; shift += DIGIT_BITS)
        if (!jogak_progress_report(progress) ||
            !deal(allocator, sorter, repeated, (struct dealing){.piles = DIGITS, .shift = shift}))
            return false;
    memcpy(regions->items, repeated->items, repeated->count * sizeof *repeated->items);
    return true;
}

bool jogak_regions_append(const struct allocator *allocator, region_array *regions,
                          const region_array *more)
{
    if (!RESERVE(allocator, *regions, regions->count + more->count))
        return false;
    for (size_t i = 0; i < more->count; i++)
        regions->items[regions->count++] = more->items[i];
    return true;
}

bool jogak_regions_merge(const struct allocator *allocator, region_array *regions,
                         const region_array *more)
{
    size_t old = regions->count;
    size_t added = more->count;
    if (!RESERVE(allocator, *regions, old + added))
        return false;
    regions->count += added;

    /* From the back, so that nothing is overwritten before it has moved. */
    struct region *items = regions->items;
    while (added > 0) {
        struct region *last = &items[old + added - 1];
        if (old > 0 && items[old - 1].place > more->items[added - 1].place)
            *last = items[--old];
        else
            *last = more->items[--added];
    }
    return true;
}
