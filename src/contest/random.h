/* Random contest cases. The same seed gives the same ones on every platform. */
#ifndef RANDOM_H
#define RANDOM_H

#include "puzzle.h"

/* Advances the seed. */
int roll(uint64_t *seed, int sides);

/* Many of its pieces fit, and others nearly do. */
struct puzzle random_puzzle(int size, uint64_t *seed);

#endif
