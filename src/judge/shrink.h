/* Looking for ever smaller contest cases that still fail. */
#ifndef SHRINK_H
#define SHRINK_H

#include "puzzle.h"

enum attempt { PASSES, FAILS, GIVE_UP };

typedef enum attempt attempt_fn(void *user, const struct puzzle *puzzle);

/* Each case that is attempted is valid, and smaller than the latest that failed. */
void shrink(const struct puzzle *failure, const struct puzzle *tiny_cases, size_t tiny_count,
            attempt_fn *attempt, void *user);

#endif
