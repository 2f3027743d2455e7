#include "job.h"

#include "../../src/clock.h"

#include <stdlib.h>

/* Making a context costs more than a small job, but a large job's would hold on to its memory. */
enum { MAX_CELLS_OF_KEPT_JOB = 1 << 20 };

/* Each look takes the GIL, and so may wait 5 ms for a busy thread to give it up. */
static const double seconds_between_looks = 0.05;

bool succeeded(jogak_status status)
{
    if (status == JOGAK_NO_MEMORY)
        PyErr_NoMemory();
    else if (status != JOGAK_OK)
        PyErr_SetString(PyExc_ValueError, jogak_status_text(status));
    return status == JOGAK_OK;
}

void job_release_gil(struct job *job)
{
    job->thread = PyEval_SaveThread();
}

bool job_regain_gil(struct job *job, jogak_status status)
{
    PyEval_RestoreThread(job->thread);
    return !job->interrupted && succeeded(status);
}

jogak_status job_heed_signals(struct job *job)
{
    const double now = seconds_now();
    if (job->last_look == 0)
        job->last_look = now;
    if (!job->interrupted && now - job->last_look >= seconds_between_looks) {
        PyEval_RestoreThread(job->thread);
        job->interrupted = PyErr_CheckSignals() < 0;
        job_release_gil(job);
        job->last_look = now;
    }
    return job->interrupted ? JOGAK_CANCELLED : JOGAK_OK;
}

static void on_progress(void *user, double)
{
    struct job *job = user;
    if (job_heed_signals(job) != JOGAK_OK)
        jogak_cancel(job->context);
}

static void free_job(struct job *job)
{
    if (job)
        jogak_destroy(job->context);
    free(job);
}

static struct job *new_job(struct module *module, jogak_options rules)
{
    struct job *job = malloc(sizeof *job);
    if (!job) {
        PyErr_NoMemory();
        return nullptr;
    }
    *job = (struct job){.module = module, .rules = rules};
    rules.progress = on_progress;
    rules.user = job;
    if (succeeded(jogak_create(&rules, &job->context)))
        return job;
    free(job);
    return nullptr;
}

static struct job **idle_place(struct module *module, jogak_options rules)
{
    return &module->idle_jobs[rules.connectivity == 8][rules.symmetry];
}

struct job *job_begin(PyObject *self, jogak_options rules)
{
    struct module *module = PyModule_GetState(self);
    struct job **idle = idle_place(module, rules);
    struct job *job = *idle;
    if (!job || job->rules.threads != rules.threads)
        return new_job(module, rules);
    *idle = nullptr;
    job->cells = 0;
    job->last_look = 0;
    return job;
}

void job_end(struct job *job)
{
    if (job->interrupted || job->cells > MAX_CELLS_OF_KEPT_JOB) {
        free_job(job);
        return;
    }
    struct job **idle = idle_place(job->module, job->rules);
    free_job(*idle);
    *idle = job;
}

void free_idle_jobs(struct module *module)
{
    for (int connectivity = 0; connectivity < CONNECTIVITIES; connectivity++) {
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            free_job(module->idle_jobs[connectivity][symmetry]);
            module->idle_jobs[connectivity][symmetry] = nullptr;
        }
    }
}
