/* Union-find. Each item links to an earlier one of its set, or to itself if it is the earliest. */
#ifndef JOGAK_LINKS_H
#define JOGAK_LINKS_H

#include "array.h"
#include "vector.h"

static inline void start_sets(uint32_t *links, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        links[i] = (uint32_t)i;
}

/* Rem's algorithm: climb from whichever item links later, and splice it onto the other's path. */
static inline void unite(uint32_t *links, uint32_t a, uint32_t b)
{
    uint32_t link_a = links[a];
    uint32_t link_b = links[b];
    while (link_a != link_b) {
        if (link_a < link_b) {
            SWAP(a, b);
            SWAP(link_a, link_b);
        }
        links[a] = link_b;
        if (a == link_a)
            break;
        a = link_a;
        link_a = links[a];
    }
}

/*
 * Takes one step of `unite` for each pair, without a branch. A link that it replaces becomes a
 * pair, so no set is split for good. Returns how many pairs are left.
 *
 * Most roots are a link or two away. A store whose address comes late holds up the loads after it,
 * so those links get a loop of their own.
 */
static inline size_t splice_pairs(uint32_t *links, uint32_t *a, uint32_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t above_a = links[links[a[i]]];
        const uint32_t above_b = links[links[b[i]]];
        a[i] = MAX(above_a, above_b);
        b[i] = MIN(above_a, above_b);
    }
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t later = a[i], earlier = b[i], link = links[later];
        links[later] = MIN(link, earlier);
        a[left] = link;
        b[left] = earlier;
        left += (link != later) & (link != earlier);
    }
    return left;
}

/* Unites each `a` with its `b`, and uses up both lists. */
static inline void unite_pairs(uint32_t *links, uint32_t *a, uint32_t *b, size_t count)
{
    count = splice_pairs(links, a, b, splice_pairs(links, a, b, count));
    for (size_t i = 0; i < count; i++)
        unite(links, a[i], b[i]);
}

/* Shortens the paths of these items. From the first item on, that leaves each a single link. */
static inline void flatten(uint32_t *links, size_t first, size_t end)
{
    UNROLLED
    for (size_t i = first; i < end; i++)
        links[i] = links[links[i]];
}

#endif
