/* Union-find. Each item links to an earlier one of its set, or to itself if it is the earliest. */
#ifndef JOGAK_LINKS_H
#define JOGAK_LINKS_H

#include "array.h"
#include "vector.h"

/* Rem's algorithm: climb from whichever item links later, and splice it onto the other's path. */
static inline void unite(uint32_t *links, uint32_t a, uint32_t b)
{
    uint32_t link_a = links[a];
    uint32_t link_b = links[b];
    while (link_a != link_b) {
        if (link_a < link_b) {
            SWAP(uint32_t, a, b);
            SWAP(uint32_t, link_a, link_b);
        }
        links[a] = link_b;
        if (a == link_a)
            break;
        a = link_a;
        link_a = links[a];
    }
}

/* Unites each `a` with its `b`, and uses up both lists. Most roots are a few links away. A store
 * whose address comes late holds up the loads after it, so those links get a loop of their own. */
static inline void unite_pairs(uint32_t *links, uint32_t *a, uint32_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        a[i] = links[links[links[a[i]]]];
        b[i] = links[links[links[b[i]]]];
    }
    for (size_t i = 0; i < count; i++) {
        if (((links[a[i]] ^ a[i]) | (links[b[i]] ^ b[i])) == 0)
            links[MAX(a[i], b[i])] = MIN(a[i], b[i]);
        else
            unite(links, a[i], b[i]);
    }
}

/* Links each item straight to the earliest of its set. */
static inline void flatten(uint32_t *links, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        links[i] = links[links[i]];
}

/* Once the links are flat, moves a whole set to an earlier root. */
static inline void relink(uint32_t *links, size_t count, uint32_t from, uint32_t to)
{
    for (size_t i = from; i < count; i++)
        links[i] = links[i] == from ? to : links[i];
}

#endif
