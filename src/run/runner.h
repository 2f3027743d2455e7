/* Building someone's solution, and running it on one case after another, each with fresh state. */
#ifndef RUNNER_H
#define RUNNER_H

#include "child.h"
#include "language.h"

#include <limits.h>

/* Large; the first three members are the caller's to set, and the rest start as zeros. */
struct runner {
    const struct language *language;
    const char *solution; /* a path, or the command */
    unsigned megabytes;

    char *folder;
    char copy[PATH_MAX];
    int lines; /* of the solution */
    bool is_built, is_built_for[MANNERS];
    int unset_line;     /* where the compiler suspects that a variable is used before it is set */
    enum manner manner; /* of the driver that is running */
    struct child child;
    char trouble[512]; /* why a call has failed; the fault is not the solution's */
    char details[4096];
};

/* The `watched` signals must be blocked. All but SIGCHLD end the check, as child.interrupt. */
bool runner_open(struct runner *runner, const sigset_t *watched);
void runner_close(struct runner *runner);

/* A bit for each manner that it has. */
unsigned runner_manners(const struct runner *runner);

bool runner_run(struct runner *runner, const struct order *order, struct outcome *outcome);

/* Whether the toolchain can run our own sample. This must be the last thing that it runs. */
bool runner_is_sound(struct runner *runner);

#endif
