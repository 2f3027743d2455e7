/* Threads, where there are any. Without them none starts, and the caller does all the work. */
#ifndef JOGAK_THREAD_H
#define JOGAK_THREAD_H

#include <stdbool.h>

#ifdef __wasm__
typedef int thread;

static inline bool thread_start(thread *started, void *(*work)(void *), void *argument)
{
    (void)started, (void)work, (void)argument;
    return false;
}

static inline void thread_join(thread started)
{
    (void)started;
}
#else
#include <pthread.h>

typedef pthread_t thread;

static inline bool thread_start(thread *started, void *(*work)(void *), void *argument)
{
    return pthread_create(started, NULL, work, argument) == 0;
}

static inline void thread_join(thread started)
{
    pthread_join(started, NULL);
}
#endif

#endif
