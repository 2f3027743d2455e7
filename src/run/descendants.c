#include "descendants.h"

#include "../common.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Fields of /proc/ID/stat, counted from the one after the name. */
enum { PARENT = 1, USER_TIME = 11, LAST_TIME = 14, START_TIME = 19, FIELDS };

struct processes {
    struct process {
        pid_t id, parent;
    } items[16384];
    size_t count;
};

void adopt_descendants(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static bool read_about(pid_t id, const char *file, char *text, size_t size)
{
    snprintf(text, size, "/proc/%d/%s", id, file);
    FILE *in = fopen(text, "re");
    size_t length = in ? fread(text, 1, size - 1, in) : 0;
    text[length] = '\0';
    return in && fclose(in) == 0 && length > 0;
}

static bool read_status(pid_t id, unsigned long long fields[FIELDS])
{
    char text[1024];
    char *at = read_about(id, "stat", text, sizeof text) ? strrchr(text, ')') : nullptr;
    for (int i = 0; at && i < FIELDS; i++)
        if ((at = strchr(at + 1, ' ')))
            fields[i] = strtoull(at, nullptr, 10);
    return at != nullptr;
}

/* Not every kernel lists a process's children, but each lists its parent. */
static void list_descendants(struct processes *list)
{
    unsigned long long own[FIELDS] = {}, fields[FIELDS];
    size_t younger = 0;
    DIR *all = read_status(getpid(), own) ? opendir("/proc") : nullptr;
    for (struct dirent *entry; all && younger < COUNT_OF(list->items) && (entry = readdir(all));) {
        pid_t id = (pid_t)strtol(entry->d_name, nullptr, 10);
        if (id > 0 && read_status(id, fields) && fields[START_TIME] >= own[START_TIME])
            list->items[younger++] = (struct process){id, (pid_t)fields[PARENT]};
    }
    if (all)
        closedir(all);

    list->count = 0;
    for (size_t next = 0; next <= list->count; next++) {
        pid_t parent = next == 0 ? getpid() : list->items[next - 1].id;
        for (size_t i = list->count; i < younger; i++) {
            struct process process = list->items[i];
            if (process.parent == parent) {
                list->items[i] = list->items[list->count];
                list->items[list->count++] = process;
            }
        }
    }
}

struct usage process_usage(int id)
{
    struct usage usage = {};
    unsigned long long fields[FIELDS];
    for (int i = read_status(id, fields) ? USER_TIME : FIELDS; i <= LAST_TIME; i++)
        usage.seconds += (double)fields[i] / (double)sysconf(_SC_CLK_TCK);
    char text[4096];
    const char *peak =
        read_about(id, "status", text, sizeof text) ? strstr(text, "\nVmHWM:") : nullptr;
    usage.kibibytes = peak ? strtoull(peak + strlen("\nVmHWM:"), nullptr, 10) : 0;
    return usage;
}

struct usage descendants_usage(uint64_t allowance)
{
    struct processes list;
    struct usage total = {};
    list_descendants(&list);
    for (size_t i = 0; i < list.count; i++) {
        struct usage usage = process_usage(list.items[i].id);
        total.seconds += usage.seconds;
        total.kibibytes += usage.kibibytes - MIN(usage.kibibytes, allowance);
    }
    return total;
}

/* Any that one round misses lose their parents in it, and are children in the next. */
void end_descendants(void)
{
    struct processes list;
    list.count = 1;
    while (list.count > 0 && waitpid(-1, nullptr, WNOHANG) >= 0) {
        list_descendants(&list);
        for (size_t i = 0; i < list.count; i++)
            kill(list.items[i].id, SIGKILL);
        for (size_t i = 0; i < list.count; i++)
            waitpid(list.items[i].id, nullptr, 0);
    }
}
