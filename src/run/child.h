/* One shell script as a child process, watched for its replies, its end, its time and its memory.
 */
#ifndef CHILD_H
#define CHILD_H

#include "descendants.h"

#include <signal.h>
#include <sys/types.h>

enum channel { OUTPUT, ERRORS, REPLIES, CHANNELS };

/* The first and the latest of what came through a pipe. Both are strings. */
struct capture {
    int pipe;
    size_t total, tail_length;
    char head[4096], tail[32768];
};

/* A driver reads cases from file 3 and replies on file 4, so a solution's printing is harmless. */
enum child_kind { COMPILER, DRIVER, FILTER };

struct child {
    int signals;   /* a signalfd for SIGCHLD and for those that end the check */
    int interrupt; /* one of the latter, once it has come */
    pid_t id;      /* 0 if none is running */
    enum child_kind kind;
    int requests[2];
    struct capture captures[CHANNELS];
    int status;
    char reply[256];

    struct usage idle; /* before the first case for memory, and before this one for time */
    double start, next_look;
    double seconds; /* that it has worked since `child_reset` */
};

enum event { REPLIED, ENDED, OUT_OF_TIME, OUT_OF_MEMORY, INTERRUPTED };

/* These set errno when they fail. The `watched` signals must be blocked. */
bool child_watch(struct child *child, const sigset_t *watched);
bool child_start(struct child *child, enum child_kind kind, const char *script,
                 char *const *variables);

/* A filter's input ends after the first text. */
bool child_send(struct child *child, const char *text, size_t length);

/* Forgets what it has printed, and starts its clock. */
void child_reset(struct child *child);

/* Waits for the next line of reply. */
enum event child_wait(struct child *child, double seconds, uint64_t kibibytes);

/* Collects what it prints for a moment. False if it has ended. */
bool child_linger(struct child *child);

/* Also ends whatever it has started. Its captures stay. */
void child_stop(struct child *child);

#endif
