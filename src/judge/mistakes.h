/* Common misreadings of the rules, each of which predicts an answer for any case. */
#ifndef MISTAKES_H
#define MISTAKES_H

#include "judge.h"

/* Of the `suspects`, which are a bit for each mistake, those that predict `got`. */
unsigned mistakes_giving(unsigned suspects, const struct puzzle *puzzle, long long got);

/* If exactly one bit is set, makes that mistake the report's advice. */
void name_mistake(unsigned found, struct report *report);

#endif
