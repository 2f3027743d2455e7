/* Building someone's solution, and running it on one case after another, each with fresh state. */
#ifndef RUNNER_H
#define RUNNER_H

#include "child.h"
#include "languages.h"

enum verdict { AC, WA, RE, TLE, MLE, CE };

struct outcome {
    enum verdict verdict;
    uint64_t expected;
    bool answered; /* with a whole number */
    long long got;
    char cause[320];     /* in words, where the verdict does not say it all */
    char messages[4096]; /* from its compiler, or its standard error */
};

struct runner {
    const struct language *language;
    const char *solution; /* a path, or the command */
    double seconds;
    unsigned megabytes;

    const char *folder;
    struct capture warnings; /* from the compiler, which often explain a crash */
    struct child child;
};

/* False, with the outcome CE, if the solution does not compile. */
bool runner_open(struct runner *runner, struct outcome *outcome);
void runner_run(struct runner *runner, const struct puzzle *puzzle, uint64_t expected,
                double seconds, struct outcome *outcome);
void runner_close(struct runner *runner);

#endif
