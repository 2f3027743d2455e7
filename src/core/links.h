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

/* The same, with no branch to mispredict where both roots are a few links away at most. */
static inline void unite_nearby(uint32_t *links, uint32_t a, uint32_t b)
{
    a = links[links[links[a]]];
    b = links[links[links[b]]];
    if (((links[a] ^ a) | (links[b] ^ b)) == 0)
        links[MAX(a, b)] = MIN(a, b);
    else
        unite(links, a, b);
}

/* Links each item straight to the earliest of its set. */
static inline void flatten(uint32_t *links, size_t count)
{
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
