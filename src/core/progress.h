/* How much of a job is done, and whether it should go on. All its workers share this. */
#ifndef JOGAK_PROGRESS_H
#define JOGAK_PROGRESS_H

#include <jogak.h>
#include <stdatomic.h>

/* A step is a cell, or about as much other work. This many take milliseconds. */
enum { STEPS_PER_REPORT = 1 << 21 };

struct progress {
    jogak_progress_fn *callback;
    void *user;
    uint64_t cells; /* that the job will pass over */
    _Atomic uint64_t cells_done;
    atomic_bool cancelled;
};

void jogak_progress_start(struct progress *progress, uint64_t cells);

/* For the calling thread alone. Small jobs report nothing. False if the job is cancelled. */
bool jogak_progress_report(struct progress *progress);

#endif
