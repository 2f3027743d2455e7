/* One call's use of the library: a context of its own, the GIL and Ctrl-C. */
#ifndef JOB_H
#define JOB_H

#include "module.h"

struct job {
    struct module *module;
    jogak_options rules;
    jogak_context *context;
    uint64_t cells;        /* that it was given */
    PyThreadState *thread; /* while the GIL is released */
    double last_look;      /* for signals, in seconds; 0 before the first */
    bool interrupted;      /* a signal handler has raised an exception */
};

/* Null, with an exception, on failure. No other call shares the job until it ends. */
struct job *job_begin(PyObject *self, jogak_options rules);
void job_end(struct job *job);
void free_idle_jobs(struct module *module);

/* Work goes between these two. The second is false, with an exception, if the work failed. */
void job_release_gil(struct job *job);
bool job_regain_gil(struct job *job, jogak_status status);

/* For long work without the GIL: runs Python's signal handlers, and cancels if one raises. */
jogak_status job_heed_signals(struct job *job);

/* False, with an exception, for any status but JOGAK_OK. */
bool succeeded(jogak_status status);

#endif
