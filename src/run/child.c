#include "child.h"

#include "../clock.h"
#include "../common.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUEST_FILE = 3, REPLY_FILE = 4 };
constexpr int LOOK_MS = 10;

/* Above the numbers that a child's files are moved to, and those of standard files that are closed.
 */
static int raise_file(int low)
{
    int high = fcntl(low, F_DUPFD_CLOEXEC, REPLY_FILE + 1);
    close(low);
    return high;
}

static bool make_pipe(int ends[2])
{
    return pipe(ends) == 0 && (ends[0] = raise_file(ends[0])) >= 0 &&
           (ends[1] = raise_file(ends[1])) >= 0;
}

bool child_watch(struct child *child, const sigset_t *watched)
{
    int file = signalfd(-1, watched, SFD_NONBLOCK);
    return file >= 0 && (child->signals = raise_file(file)) >= 0;
}

/* Its own session keeps it away from the terminal, and Ctrl-C away from it until we clean up. */
[[noreturn]] static void become(const struct child *child, int pipes[CHANNELS][2],
                                const char *script, char *const *variables)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGQUIT, SIG_DFL);
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* Runs repeat exactly, and older sanitizers cannot cope with widely random addresses. */
    personality(ADDR_NO_RANDOMIZE);
    dup2(child->kind == FILTER ? child->requests[0] : raise_file(open("/dev/null", O_RDONLY)),
         STDIN_FILENO);
    dup2(pipes[child->kind == COMPILER ? ERRORS : OUTPUT][1], STDOUT_FILENO);
    dup2(pipes[ERRORS][1], STDERR_FILENO);
    if (child->kind == DRIVER) {
        dup2(child->requests[0], REQUEST_FILE);
        dup2(pipes[REPLIES][1], REPLY_FILE);
    }
    while (*variables)
        putenv(*variables++);
    execl("/bin/sh", "sh", "-c", script, (char *)nullptr);
    _exit(127);
}

bool child_start(struct child *child, enum child_kind kind, const char *script,
                 char *const *variables)
{
    int pipes[CHANNELS][2];
    bool has_pipes = make_pipe(child->requests);
    for (int i = 0; i < CHANNELS; i++)
        has_pipes = has_pipes && make_pipe(pipes[i]);
    child->kind = kind;
    pid_t id = has_pipes ? fork() : -1;
    if (id < 0)
        return false;
    if (id == 0)
        become(child, pipes, script, variables);
    for (int i = 0; i < CHANNELS; i++) {
        close(pipes[i][1]);
        child->captures[i].pipe = pipes[i][0];
        fcntl(pipes[i][0], F_SETFL, O_NONBLOCK);
    }
    child->captures[REPLIES].tail_length = 0;
    child_reset(child);
    child->id = id;
    child->idle = (struct usage){};
    return true;
}

void child_reset(struct child *child)
{
    for (struct capture *capture = child->captures; capture < child->captures + REPLIES;
         capture++) {
        capture->total = capture->tail_length = 0;
        *capture->head = *capture->tail = '\0';
    }
    child->idle.seconds = child->id ? process_usage(child->id).seconds : 0;
    child->start = seconds_now();
    child->next_look = child->start + LOOK_MS / 1e3;
    child->seconds = 0;
}

static void close_file(int *file)
{
    if (*file >= 0)
        close(*file);
    *file = -1;
}

/* A case fits in a pipe, and we hold its other end too, so this neither waits nor breaks. */
bool child_send(struct child *child, const char *text, size_t length)
{
    bool is_sent = write(child->requests[1], text, length) == (ssize_t)length;
    if (child->kind == FILTER)
        close_file(&child->requests[1]);
    return is_sent;
}

/* One read empties a pipe. */
static void collect(struct capture *capture)
{
    char chunk[1 << 16];
    ssize_t got = capture->pipe < 0 ? -1 : read(capture->pipe, chunk, sizeof chunk);
    if (got == 0)
        close_file(&capture->pipe);
    if (got <= 0)
        return;
    const size_t count = (size_t)got;
    for (char *zero = chunk; (zero = memchr(zero, '\0', count - (size_t)(zero - chunk)));)
        *zero = ' ';
    if (capture->total < sizeof capture->head)
        snprintf(capture->head + capture->total, sizeof capture->head - capture->total, "%.*s",
                 (int)count, chunk);
    capture->total += count;

    size_t added = MIN(count, sizeof capture->tail - 1);
    size_t kept = MIN(capture->tail_length, sizeof capture->tail - 1 - added);
    memmove(capture->tail, capture->tail + capture->tail_length - kept, kept);
    memcpy(capture->tail + kept, chunk + count - added, added);
    capture->tail_length = kept + added;
    capture->tail[capture->tail_length] = '\0';
}

/* Replies first: whatever was printed before one is then sure to be collected with it. */
static void collect_all(struct child *child)
{
    for (struct signalfd_siginfo signal; read(child->signals, &signal, sizeof signal) > 0;)
        if (signal.ssi_signo != SIGCHLD)
            child->interrupt = (int)signal.ssi_signo;
    for (int i = CHANNELS - 1; i >= 0; i--)
        collect(&child->captures[i]);
}

static bool take_reply(struct child *child)
{
    struct capture *replies = &child->captures[REPLIES];
    const char *end = memchr(replies->tail, '\n', replies->tail_length);
    if (!end)
        return false;
    size_t length = (size_t)(end - replies->tail);
    snprintf(child->reply, sizeof child->reply, "%.*s", (int)length, replies->tail);
    replies->tail_length -= length + 1;
    memmove(replies->tail, end + 1, replies->tail_length + 1);
    return true;
}

static void await_news(const struct child *child)
{
    struct pollfd waits[CHANNELS + 1] = {{child->signals, POLLIN, 0}};
    for (int i = 0; i < CHANNELS; i++)
        waits[i + 1] = (struct pollfd){child->captures[i].pipe, POLLIN, 0};
    poll(waits, CHANNELS + 1, LOOK_MS);
}

static double seconds_in(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* One that is asleep or stuck gets a few times its limit, and one on a busy machine many times. */
static bool is_overdue(double worked, double elapsed, double limit)
{
    return worked > limit || elapsed > (worked < elapsed / 50 ? 2 * limit + 2 : 20 * limit + 10);
}

/* Its time is processor time, so that a busy machine does not count against it. Nor do a runtime's
 * own threads: it is never more than the time that has passed. */
enum event child_wait(struct child *child, double seconds, uint64_t kibibytes)
{
    for (;; await_news(child)) {
        struct rusage final;
        siginfo_t ending = {};
        waitid(P_PID, (id_t)child->id, &ending, WEXITED | WNOHANG | WNOWAIT);
        collect_all(child);
        const bool replied = take_reply(child);
        const double now = seconds_now();
        const double elapsed = now - child->start;
        struct usage usage = {elapsed, 0};
        bool is_measured = now >= child->next_look || (replied && elapsed > LOOK_MS / 1e3);
        if (!replied && ending.si_pid && wait4(child->id, &child->status, 0, &final) > 0) {
            usage.seconds =
                seconds_in(final.ru_utime) + seconds_in(final.ru_stime) - child->idle.seconds;
            usage.kibibytes = child->idle.kibibytes ? 0 : (uint64_t) final.ru_maxrss;
            is_measured = true;
            child_stop(child);
        } else if (is_measured) {
            usage = descendants_usage(child->idle.kibibytes);
            usage.seconds -= child->idle.seconds;
            child->next_look = now + MAX(LOOK_MS / 1e3, 5 * (seconds_now() - now));
        }
        if (is_measured || elapsed <= LOOK_MS / 1e3)
            child->seconds = MIN(usage.seconds, elapsed);

        if (child->interrupt)
            return INTERRUPTED;
        if (usage.kibibytes > kibibytes)
            return OUT_OF_MEMORY;
        if (is_measured && is_overdue(child->seconds, elapsed, seconds))
            return OUT_OF_TIME;
        if (replied || !child->id)
            return replied ? REPLIED : ENDED;
    }
}

bool child_linger(struct child *child)
{
    await_news(child);
    collect_all(child);
    return child->captures[ERRORS].pipe >= 0 && !child->interrupt;
}

void child_stop(struct child *child)
{
    if (child->id == 0)
        return;
    kill(-child->id, SIGKILL);
    end_descendants();
    child->id = 0;
    close_file(&child->requests[0]);
    close_file(&child->requests[1]);
    for (int i = 0; i < CHANNELS; i++)
        close_file(&child->captures[i].pipe);
}
