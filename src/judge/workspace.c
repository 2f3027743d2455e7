#include "workspace.h"

#include "../base/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

static char *folder;
static int alarm_pipe[2];
static volatile sig_atomic_t interruption;

static void on_signal(int number)
{
    int saved = errno;
    if (number != SIGCHLD)
        interruption = number;
    /* A full pipe is readable already. */
    (void)!write(alarm_pipe[1], "", 1);
    errno = saved;
}

static void handle_signals(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGCHLD, &action, NULL);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        struct sigaction old;
        sigaction(ending_signals[i], NULL, &old);
        if (old.sa_handler != SIG_IGN)
            sigaction(ending_signals[i], &action, NULL);
    }
}

const char *workspace_open(void)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *pattern = new_text("%s/jogak-XXXXXX", parent);
    if (pipe2(alarm_pipe, O_CLOEXEC | O_NONBLOCK) != 0)
        die(EXIT_MACHINE, "cannot make a pipe: %s", strerror(errno));
    handle_signals(on_signal);
    if (!mkdtemp(pattern))
        die(EXIT_MACHINE, "cannot make a temporary folder in %s: %s", parent, strerror(errno));
    folder = pattern;
    atexit(workspace_close);
    setenv("TMPDIR", folder, 1);
    /* Orphans then become our children, where they can be found. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

void workspace_close(void)
{
    if (!folder)
        return;
    kill_descendants();
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(folder);
    folder = NULL;
    progress_clear();
    handle_signals(SIG_DFL);
    if (interruption)
        raise(interruption);
}

void workspace_write(const char *name, const void *bytes, size_t size)
{
    char *path = new_text("%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        die(EXIT_MACHINE, "cannot write %s: %s", path, strerror(errno));
    free(path);
}

void workspace_link(const char *name, const char *target)
{
    char *path = new_text("%s/%s", folder, name);
    char *absolute = realpath(target, NULL);
    if (!absolute || symlink(absolute, path) != 0)
        die(EXIT_MACHINE, "cannot link to %s: %s", target, strerror(errno));
    free(absolute);
    free(path);
}

int workspace_alarm(void)
{
    return alarm_pipe[0];
}

void workspace_attend(void)
{
    char rings[64];
    while (read(alarm_pipe[0], rings, sizeof rings) > 0)
        continue;
    if (interruption)
        workspace_close();
}

struct processes {
    pid_t ids[4096];
    size_t count;
};

static void add_children(struct processes *list, pid_t parent)
{
    char pattern[64];
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/children", parent);
    glob_t threads = {0};
    glob(pattern, GLOB_NOSORT, NULL, &threads);
    char *word = NULL;
    size_t capacity = 0;
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        FILE *file = fopen(threads.gl_pathv[i], "re");
        if (!file)
            continue;
        while (list->count < COUNT_OF(list->ids) && getdelim(&word, &capacity, ' ', file) > 1)
            list->ids[list->count++] = (pid_t)strtol(word, NULL, 10);
        fclose(file);
    }
    free(word);
    globfree(&threads);
}

static void list_descendants(struct processes *list)
{
    list->count = 0;
    add_children(list, getpid());
    for (size_t i = 0; i < list->count; i++)
        add_children(list, list->ids[i]);
}

static uint64_t peak_memory(pid_t id)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", id);
    FILE *file = fopen(line, "re");
    if (!file)
        return 0;
    uint64_t peak = 0;
    while (peak == 0 && fgets(line, sizeof line, file))
        if (strncmp(line, "VmHWM:", 6) == 0)
            peak = strtoull(line + 6, NULL, 10);
    fclose(file);
    return peak;
}

uint64_t descendants_memory(uint64_t allowance)
{
    struct processes list;
    list_descendants(&list);
    uint64_t total = 0;
    for (size_t i = 0; i < list.count; i++) {
        uint64_t peak = peak_memory(list.ids[i]);
        total += peak - MIN(peak, allowance);
    }
    return total;
}

/* Any that one round misses lose their parents in it, and are children in the next. */
void kill_descendants(void)
{
    struct processes list;
    do {
        list_descendants(&list);
        for (size_t i = 0; i < list.count; i++) {
            kill(-list.ids[i], SIGKILL);
            kill(list.ids[i], SIGKILL);
        }
        for (size_t i = 0; i < list.count; i++)
            waitpid(list.ids[i], NULL, 0);
    } while (list.count > 0);
}
