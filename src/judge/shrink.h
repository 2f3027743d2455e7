/* Looking for ever smaller contest cases that still fail. */
#ifndef SHRINK_H
#define SHRINK_H

#include "../contest/puzzle.h"

enum attempt { PASSES, FAILS, GIVE_UP };

typedef enum attempt attempt_fn(void *user, const struct puzzle *puzzle);

/* Each case that is attempted is valid, and smaller than the latest that failed. */
void shrink(struct solver *solver, const struct puzzle *failure, attempt_fn *attempt, void *user);

#endif
