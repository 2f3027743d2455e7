/*
 * Diagnosis by experiment: change one thing in the shrunk case, run it again, and say what was
 * seen. Each experiment returns true if it has found what the failure depends on.
 */
#ifndef LAB_H
#define LAB_H

#include "trial.h"

struct lab {
    struct trial *trial;
    const struct sample *failure;
    struct parts parts; /* of the failure */
    struct parts draft;
    struct sample passed; /* the latest case that did */
    bool ran_out;         /* of time, so that a failure may be none */
};

/* Whether the solution passes. A draft that is no contest case does not. */
bool lab_passes(struct lab *lab, const struct puzzle *puzzle);
bool lab_draft_passes(struct lab *lab);

/* One hole and one piece, each this far from the top and the left of grids that have room. */
bool lab_pair_passes(struct lab *lab, struct part hole, struct part piece);

/* Ends the diagnosis. The latest case that passed is shown beside the failure. */
PRINTF_LIKE(4)
bool lab_conclude(struct lab *lab, enum step step, const char *advice, const char *seen, ...);

/* pairs.c: for a failure that has one hole and one piece */
bool study_pair(struct lab *lab);

#endif
