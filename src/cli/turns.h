/* Threads that work at once, and take turns to print. */
#ifndef TURNS_H
#define TURNS_H

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>

struct turns {
    pthread_mutex_t lock;
    pthread_cond_t passed;
    uint64_t ticket; /* whose turn it is */
};

#define FIRST_TURN {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0}

void turns_wait(struct turns *turns, uint64_t ticket);
void turns_pass(struct turns *turns);

/* What a thread writes before its turn has come. */
struct held_output {
    FILE *file;
    char *text;
    size_t length;
};

void hold_output(struct held_output *held);
void release_output(struct held_output *held, bool prints);

/* Runs `work` on so many threads, the caller's among them, or on as many as can be started. */
void run_on_threads(unsigned count, void *(*work)(void *), void *shared);

#endif
