/* Common misreadings of the rules, each of which predicts an answer for any case. */
#ifndef MISTAKES_H
#define MISTAKES_H

#include "puzzle.h"

/* Of the `suspects`, which are a bit for each mistake, those that predict `got`. */
unsigned mistakes_giving(unsigned suspects, const struct puzzle *puzzle, long long got);

/* Null unless exactly one bit is set. */
const char *mistake_hint(unsigned found);

#endif
