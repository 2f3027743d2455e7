/* Union-find. Each item links to an earlier one of its set, or to itself if it is the earliest. */
#ifndef JOGAK_LINKS_H
#define JOGAK_LINKS_H

#include "array.h"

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

/* Links each item straight to the earliest of its set. */
static inline void flatten(uint32_t *links, size_t count)
{
    for (size_t i = 0; i < count; i++)
        links[i] = links[links[i]];
}

#endif
