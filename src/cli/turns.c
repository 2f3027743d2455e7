#include "turns.h"

#include "fatal.h"
#include "progress.h"

#include <stdlib.h>
#include <unistd.h>

void turns_wait(struct turns *turns, uint64_t ticket)
{
    pthread_mutex_lock(&turns->lock);
    while (turns->ticket != ticket)
        pthread_cond_wait(&turns->passed, &turns->lock);
    pthread_mutex_unlock(&turns->lock);
    if (isatty(STDOUT_FILENO)) {
        progress_clear();
        progress_start();
    }
}

void turns_pass(struct turns *turns)
{
    check_output();
    pthread_mutex_lock(&turns->lock);
    turns->ticket++;
    pthread_cond_broadcast(&turns->passed);
    pthread_mutex_unlock(&turns->lock);
}

void hold_output(struct held_output *held)
{
    held->file = must_have(open_memstream(&held->text, &held->length));
}

void release_output(struct held_output *held, bool prints)
{
    must_fit(!ferror(held->file) && fclose(held->file) == 0);
    if (prints)
        fwrite(held->text, 1, held->length, stdout);
    free(held->text);
}

void run_on_threads(unsigned count, void *(*work)(void *), void *shared)
{
    pthread_t *threads = new_array(count, sizeof *threads);
    unsigned started = 0;
    while (started + 1 < count && pthread_create(&threads[started], nullptr, work, shared) == 0)
        started++;
    work(shared);
    while (started > 0)
        pthread_join(threads[--started], nullptr);
    free(threads);
}
