/* A whole check: run the suite, shrink the first failure, and look for its cause. */
#ifndef JUDGE_H
#define JUDGE_H

#include "maker.h"
#include "runner.h"

struct judgement {
    struct outcome outcome;
    size_t cases; /* that were run, up to and with the first failure */
    bool has_counterexample;
    struct puzzle counterexample;
    int first_size; /* of the failure before it was shrunk */
    bool only_slow; /* out of time on an extreme case, with every answer right until then */
    const char *hint;
};

void judge(struct runner *runner, const struct suite *suite, struct judgement *judgement);

#endif
