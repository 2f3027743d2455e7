/* Making contest cases: at random, and as the suite that `check` runs. */
#ifndef MAKER_H
#define MAKER_H

#include "puzzle.h"

/* Advances the seed. The same seed gives the same numbers on every platform. */
int roll(uint64_t *seed, int sides);

/* Many of its pieces fit, and others nearly do. */
struct puzzle random_puzzle(int size, uint64_t *seed);

struct suite {
    struct puzzle *cases;
    size_t count;
    size_t first_tiny, tiny_end; /* the cases of 4 x 4 or less, simplest first */
    size_t first_extreme;        /* these come last, and test speed more than logic */
};

void suite_add(struct suite *suite, const struct puzzle *puzzle);

/* Adds the standard cases after those that are there. */
void suite_add_standard(struct suite *suite, uint64_t seed);

#endif
