/* Every process below this one, found in /proc. This needs Linux. */
#ifndef DESCENDANTS_H
#define DESCENDANTS_H

#include <stdint.h>

struct usage {
    double seconds;     /* of processor time, with that of the children they have waited for */
    uint64_t kibibytes; /* at their peaks */
};

/* Orphans then become this process's children, where they can still be found. */
void adopt_descendants(void);

/* Of all together, with `allowance` taken off the memory of each. */
struct usage descendants_usage(uint64_t allowance);

/* Of one process alone. */
struct usage process_usage(int id);

/* All of them, so the caller must have no children but those it started for this. */
void end_descendants(void);

#endif
