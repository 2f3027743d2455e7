/* One child process, watched for its replies, its end, its time and its memory. */
#ifndef CHILD_H
#define CHILD_H

#include "../base/base.h"

#include <sys/types.h>

enum channel { OUTPUT, ERRORS, REPLIES, CHANNELS };

/* Part of what came through a pipe: the latest, but of a compiler's errors the first. */
struct capture {
    int pipe;
    size_t length;
    char text[4096];
};

/* A driver reads cases from file 3 and replies on file 4, so a solution's printing is harmless. */
enum child_kind { COMPILER, DRIVER, FILTER };

struct child {
    pid_t id; /* 0 if none is running */
    enum child_kind kind;
    int requests[2];
    struct capture captures[CHANNELS];
    int status;
    uint64_t allowance; /* the KiB that its toolchain needs to start */
    char reply[256];
};

enum event { REPLIED, ENDED, OUT_OF_TIME, OUT_OF_MEMORY };

/* Ends the command if the program cannot be run. */
void child_start(struct child *child, enum child_kind kind, char *const *arguments);

/* A filter's input ends after the first text. */
void child_send(struct child *child, const char *text, size_t length);

/* Waits for the next line of reply. `memory` is in KiB. */
enum event child_wait(struct child *child, double seconds, uint64_t memory);

/* Also kills whatever it has started. Its captures stay. */
void child_stop(struct child *child);

#endif
