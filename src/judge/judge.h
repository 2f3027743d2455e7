/*
 * A whole check: run the suite, shrink the first failure, and look for its cause. The judge starts
 * no process and prints nothing. It is handed a way to run one case and a clock, and returns data.
 */
#ifndef JUDGE_H
#define JUDGE_H

#include "suite.h"

enum verdict { AC, WA, RE, TLE, MLE, CE };

/* How a solution is run. A runner says which of these it has, besides the first. */
enum manner {
    AS_SUBMITTED,
    WITH_CHECKS,        /* slower, with every access checked and fresh memory poisoned */
    WITH_ZEROED_MEMORY, /* the same, but fresh memory is 0 */
    WITHOUT_OWN_CALLS,  /* the file's own calls to `solution` are left out */
    MANNERS
};

struct order {
    const struct puzzle *puzzle;
    enum manner manner;
    double seconds;
    bool wants_line; /* which may take longer to find */
};

/* What became of one run. A runner gives AC for any value, and the judge compares it. */
struct outcome {
    enum verdict verdict;
    bool while_loading;
    double seconds;
    int line;            /* where it crashed or was stuck, or 0 */
    char value[256];     /* as text */
    char ending[128];    /* in words, if the process ended without a reply */
    char output[4096];   /* what it printed */
    char messages[4096]; /* from its compiler or its runtime */
};

enum stage { RUNNING_CASES, SHRINKING, EXPERIMENTING };

struct examiner {
    /* False ends the check at once, with no report. */
    bool (*run)(void *user, const struct order *order, struct outcome *outcome);
    double (*clock)(void *user);
    void (*progress)(void *user, enum stage stage, size_t done, size_t total);
    void *user;
    unsigned manners; /* a bit for each */
    double seconds;   /* for one case */
};

/* The part of a solution that a hint points at. */
enum step { NO_STEP, FINDING, NORMALISING, TURNING, COMPARING, COUNTING };

/* A case, and what the solution made of it. */
struct sample {
    bool exists;
    struct puzzle puzzle;
    uint64_t expected;
    bool answered; /* with a whole number */
    long long got;
};

struct report {
    struct outcome outcome; /* on the counterexample, or of a failure that needs none */
    struct sample counterexample;
    struct sample nearest; /* that passes, and differs in what the hint names */
    size_t cases;          /* that were run, up to and with the first failure */
    int first_size;        /* of the failure before it was shrunk */
    double slowest;        /* in seconds */
    enum { NOT_TIMED_OUT, IS_SLOW, IS_ENDLESS } timing;
    struct {
        size_t total, run, passed;
    } groups[GROUPS];
    char cause[512]; /* in words, where the verdict does not say it all */
    char seen[512];  /* what the experiments showed */
    const char *advice;
    enum step step;
};

enum judge_status { JUDGED, JUDGE_WAS_STOPPED, JUDGE_LACKS_MEMORY };

enum judge_status judge(const struct examiner *examiner, const struct suite *suite,
                        struct report *report);

#endif
