#include "child.h"

#include "workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUEST_FILE = 3, REPLY_FILE = 4, MEMORY_CHECK_MS = 10 };

/* Both ends lie above the numbers that the child's files are moved to. */
static void make_pipe(int ends[2])
{
    int low[2];
    if (pipe(low) != 0)
        die(EXIT_MACHINE, "cannot make a pipe: %s", strerror(errno));
    for (int i = 0; i < 2; i++) {
        ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, REPLY_FILE + 1);
        close(low[i]);
    }
}

/* Its own session keeps it away from the terminal, and Ctrl-C away from it until we clean up. */
static _Noreturn void become(const struct child *child, int pipes[CHANNELS][2], int failure,
                             char *const *arguments)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(child->kind == FILTER ? child->requests[0] : open("/dev/null", O_RDONLY | O_CLOEXEC),
         STDIN_FILENO);
    dup2(pipes[child->kind == COMPILER ? ERRORS : OUTPUT][1], STDOUT_FILENO);
    dup2(pipes[ERRORS][1], STDERR_FILENO);
    if (child->kind == DRIVER) {
        dup2(child->requests[0], REQUEST_FILE);
        dup2(pipes[REPLIES][1], REPLY_FILE);
    }
    execvp(arguments[0], arguments);
    _exit(write(failure, &errno, sizeof errno) < 0);
}

void child_start(struct child *child, enum child_kind kind, char *const *arguments)
{
    int pipes[CHANNELS][2];
    int failure[2];
    *child = (struct child){.kind = kind};
    make_pipe(child->requests);
    make_pipe(failure);
    for (int i = 0; i < CHANNELS; i++)
        make_pipe(pipes[i]);

    child->id = fork();
    if (child->id == 0)
        become(child, pipes, failure[1], arguments);
    int cause = child->id < 0 ? errno : 0;
    close(failure[1]);
    if (read(failure[0], &cause, sizeof cause) > 0 || cause)
        die(EXIT_MACHINE, "cannot run %s: %s", arguments[0],
            cause == ENOENT ? "it is not installed, or not on the PATH" : strerror(cause));
    close(failure[0]);
    for (int i = 0; i < CHANNELS; i++) {
        close(pipes[i][1]);
        child->captures[i].pipe = pipes[i][0];
        fcntl(pipes[i][0], F_SETFL, O_NONBLOCK);
    }
}

static void close_file(int *file)
{
    if (*file >= 0)
        close(*file);
    *file = -1;
}

/* A case fits in a pipe, and we hold its other end too, so this neither waits nor breaks. */
void child_send(struct child *child, const char *text, size_t length)
{
    if (write(child->requests[1], text, length) != (ssize_t)length)
        die(EXIT_MACHINE, "cannot send a case: %s", strerror(errno));
    if (child->kind == FILTER)
        close_file(&child->requests[1]);
}

/* One read empties a pipe. */
static void collect(struct capture *capture, bool keeps_first)
{
    char chunk[1 << 16];
    ssize_t count = capture->pipe < 0 ? -1 : read(capture->pipe, chunk, sizeof chunk);
    if (count == 0)
        close_file(&capture->pipe);
    if (count <= 0)
        return;

    size_t room = sizeof capture->text - 1;
    size_t added = MIN((size_t)count, keeps_first ? room - capture->length : room);
    size_t kept = MIN(capture->length, room - added);
    memmove(capture->text, capture->text + capture->length - kept, kept);
    memcpy(capture->text + kept, keeps_first ? chunk : chunk + count - added, added);
    capture->length = kept + added;
    capture->text[capture->length] = '\0';
}

static bool take_reply(struct child *child)
{
    struct capture *replies = &child->captures[REPLIES];
    const char *end = memchr(replies->text, '\n', replies->length);
    if (!end)
        return false;
    size_t length = (size_t)(end - replies->text);
    snprintf(child->reply, sizeof child->reply, "%.*s", (int)length, replies->text);
    replies->length -= length + 1;
    memmove(replies->text, end + 1, replies->length + 1);
    return true;
}

enum event child_wait(struct child *child, double seconds, uint64_t memory)
{
    double deadline = seconds_now() + seconds;
    double next_check = seconds_now() + MEMORY_CHECK_MS / 1e3;
    for (;;) {
        workspace_attend();
        struct rusage usage;
        bool ended = wait4(child->id, &child->status, WNOHANG, &usage) == child->id;
        /* Replies first: whatever was printed before one is then sure to be collected with it. */
        for (int i = CHANNELS - 1; i >= 0; i--)
            collect(&child->captures[i], child->kind == COMPILER);
        bool replied = take_reply(child);

        double now = seconds_now();
        if (ended && child->kind == FILTER && (uint64_t)usage.ru_maxrss > memory)
            return OUT_OF_MEMORY;
        if (memory != UINT64_MAX && (replied || now >= next_check)) {
            next_check = now + MEMORY_CHECK_MS / 1e3;
            if (descendants_memory(child->allowance) > memory)
                return OUT_OF_MEMORY;
        }
        if (ended)
            child_stop(child);
        if (replied || ended)
            return replied ? REPLIED : ENDED;
        if (now >= deadline)
            return OUT_OF_TIME;

        struct pollfd waits[CHANNELS + 1] = {{workspace_alarm(), POLLIN, 0}};
        for (int i = 0; i < CHANNELS; i++)
            waits[i + 1] = (struct pollfd){child->captures[i].pipe, POLLIN, 0};
        poll(waits, CHANNELS + 1, MEMORY_CHECK_MS);
    }
}

void child_stop(struct child *child)
{
    if (child->id == 0)
        return;
    kill(-child->id, SIGKILL);
    kill_descendants();
    child->id = 0;
    close_file(&child->requests[0]);
    close_file(&child->requests[1]);
    for (int i = 0; i < CHANNELS; i++)
        close_file(&child->captures[i].pipe);
}
