/* The cases that a check runs, in their order. */
#ifndef SUITE_H
#define SUITE_H

#include "../contest/puzzle.h"

enum group {
    OWN_CASES,
    EXAMPLES,
    TINY_CASES, /* of 4 x 4 or less, simplest first */
    EVERY_MATCH,
    EVERY_MISMATCH,
    DUPLICATES,
    NEAR_MISSES,
    EDGES,
    RANDOM_CASES,
    SPEED_CASES,
    GROUPS
};

extern const char *const group_names[GROUPS];

struct suite_case {
    enum group group;
    struct puzzle puzzle;
};

/* Starts as all zeros. The caller frees `cases`. */
struct suite {
    struct suite_case *cases;
    size_t count;
    enum group group; /* that is being added */
    bool lacks_memory;
};

void suite_add(struct suite *suite, const struct puzzle *puzzle);

/* Adds the standard cases after those that are there. */
void suite_add_standard(struct suite *suite, uint64_t seed);

/* Each shape alone with each of its turns, and random cases of up to 9 x 9. */
void suite_add_small(struct suite *suite);

#endif
