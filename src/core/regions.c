#include "regions.h"

enum { DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS };

bool jogak_regions_sort(const struct allocator *allocator, struct progress *progress,
                        region_array *regions, region_array *scratch, unsigned low, unsigned high)
{
    size_t count = regions->count;
    if (count < 2)
        return true;
    if (!RESERVE(allocator, *scratch, count))
        return false;
    scratch->count = count;

    for (unsigned shift = low; shift < high; shift += DIGIT_BITS) {
        if (!jogak_progress_report(progress))
            return false;
        const struct region *from = regions->items;
        uint32_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i].sort_key >> shift) % DIGITS + 1]++;
        if (starts[(from[0].sort_key >> shift) % DIGITS + 1] == count)
            continue;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            scratch->items[starts[(from[i].sort_key >> shift) % DIGITS]++] = from[i];
        SWAP(region_array, *regions, *scratch);
    }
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
