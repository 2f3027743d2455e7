/*
 * A check ends every process below it. But the command may have inherited children, such as the
 * tee in `jogak check ok.c > >(tee log)`. So it forks: the original keeps those and only waits.
 */
#ifndef KEEPER_H
#define KEEPER_H

#include <signal.h>

/* Returns only in the fork, with SIGCHLD and the signals that end a command blocked. */
void fork_from_keeper(sigset_t *watched);

/* Ends this process as that signal would have. */
[[noreturn]] void end_by_signal(int number);

#endif
