/* Common misreadings of the rules, each of which predicts an answer for any case. */
#ifndef MISTAKES_H
#define MISTAKES_H

#include "puzzle.h"

/* A bit for each mistake that predicts `got`. */
unsigned mistakes_giving(const struct puzzle *puzzle, long long got);

/* Null unless exactly one bit is set. */
const char *mistake_hint(unsigned found);

#endif
