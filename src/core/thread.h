/* Threads, where there are any. Without them none starts, and the caller does all the work. */
#ifndef JOGAK_THREAD_H
#define JOGAK_THREAD_H

#ifdef __wasm__
typedef int thread;

static inline bool thread_start(thread *, void (*)(void *), void *)
{
    return false;
}

static inline bool thread_join_soon(thread *)
{
    return true;
}
#else
#include <pthread.h>
#include <time.h>

typedef struct {
    pthread_t id;
    void (*work)(void *);
    void *argument;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool has_ended;
} thread;

static inline void *thread_run(void *argument)
{
    thread *self = argument;
    self->work(self->argument);
    pthread_mutex_lock(&self->lock);
    self->has_ended = true;
    pthread_cond_signal(&self->ended);
    pthread_mutex_unlock(&self->lock);
    return nullptr;
}

static inline bool thread_start(thread *started, void (*work)(void *), void *argument)
{
    *started = (thread){.work = work,
                        .argument = argument,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .ended = PTHREAD_COND_INITIALIZER};
    return pthread_create(&started->id, nullptr, thread_run, started) == 0;
}

/* False if the thread has not ended after a short wait. */
static inline bool thread_join_soon(thread *started)
{
    enum { SECOND = 1000 * 1000 * 1000, WAIT = SECOND / 50 };
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += (deadline.tv_nsec + WAIT) / SECOND;
    deadline.tv_nsec = (deadline.tv_nsec + WAIT) % SECOND;

    pthread_mutex_lock(&started->lock);
    if (!started->has_ended)
        pthread_cond_timedwait(&started->ended, &started->lock, &deadline);
    bool has_ended = started->has_ended;
    pthread_mutex_unlock(&started->lock);
    if (!has_ended)
        return false;
    pthread_join(started->id, nullptr);
    pthread_cond_destroy(&started->ended);
    pthread_mutex_destroy(&started->lock);
    return true;
}
#endif

#endif
