/* What the parts of the judge share: running a case, and knowing what came of it. */
#ifndef TRIAL_H
#define TRIAL_H

#include "judge.h"

struct trial {
    const struct examiner *examiner;
    const struct suite *suite;
    struct report *report;
    struct solver solver;
    bool is_stopped;
    bool skips_own_calls; /* in every run, since the file does not load with them */
    double deadline;      /* of the stage; no try starts after it */

    struct outcome outcome; /* of the latest run */
    struct sample sample;
    enum manner manner;

    int unchecked_size; /* from which checks have proved too costly */
    unsigned suspects;  /* the mistakes that explain every answer so far */
    size_t answers;
    bool answers_vary;
    long long first_answer;
};

static inline bool trial_has(const struct trial *trial, enum manner manner)
{
    return trial->examiner->manners >> manner & 1;
}

void trial_allow(struct trial *trial, double seconds);
bool trial_is_over(const struct trial *trial);
void trial_show(const struct trial *trial, enum stage stage, size_t done, size_t total);

/* Exactly as ordered. `expected` is given, as the order may be no contest case. */
enum verdict trial_order(struct trial *trial, struct order order, uint64_t expected);

/* With checks where the runner has them. Their own cost is never the solution's fault. */
enum verdict trial_run(struct trial *trial, const struct puzzle *puzzle, double seconds);

/* Makes the latest run the report's counterexample. */
void trial_keep(struct trial *trial);

/* failures.c: both work on the report's counterexample */
void shrink_failure(struct trial *trial);

/* Shrinks a case that ran out of time. True if even the shrunk case does not end. */
bool never_ends(struct trial *trial);

/* diagnosis.c */
void diagnose(struct trial *trial);

#endif
