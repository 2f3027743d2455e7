#include "progress.h"

#include "../clock.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool enabled, visible;
static double next_time;

void progress_start(void)
{
    pthread_mutex_lock(&lock);
    enabled = isatty(STDERR_FILENO);
    next_time = seconds_now() + 1;
    pthread_mutex_unlock(&lock);
}

void progress_show(const char *format, ...)
{
    pthread_mutex_lock(&lock);
    if (enabled && seconds_now() >= next_time) {
        va_list arguments;
        va_start(arguments, format);
        fputs("\r\033[K", stderr);
        vfprintf(stderr, format, arguments);
        va_end(arguments);
        fflush(stderr);
        next_time = seconds_now() + 0.1;
        visible = true;
    }
    pthread_mutex_unlock(&lock);
}

void progress_clear(void)
{
    pthread_mutex_lock(&lock);
    if (visible) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    visible = false;
    pthread_mutex_unlock(&lock);
}
