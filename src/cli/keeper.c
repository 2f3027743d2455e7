#include "keeper.h"

#include "fatal.h"

#include <errno.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void end_by_signal(int number)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, nullptr);
    raise(number);
    _exit(128 + number);
}

[[noreturn]] static void keep(pid_t worker, const sigset_t *watched)
{
    int status;
    for (int number = SIGCHLD; waitpid(worker, &status, WNOHANG) != worker;
         sigwait(watched, &number))
        if (number != SIGCHLD)
            kill(worker, number);
    if (WIFSIGNALED(status))
        end_by_signal(WTERMSIG(status));
    _exit(WEXITSTATUS(status));
}

void fork_from_keeper(sigset_t *watched)
{
    static const int ending_signals[] = {SIGINT, SIGHUP, SIGQUIT};
    sigemptyset(watched);
    sigaddset(watched, SIGCHLD);
    sigaddset(watched, SIGTERM);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        struct sigaction old;
        if (sigaction(ending_signals[i], nullptr, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaddset(watched, ending_signals[i]);
    }
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, watched, nullptr);

    pid_t worker = fork();
    if (worker < 0)
        die(EXIT_MACHINE, "cannot start a process: %s", strerror(errno));
    if (worker > 0)
        keep(worker, watched);
    /* Even if the keeper is killed outright, the fork cleans up. */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}
