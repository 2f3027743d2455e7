#include "cli.h"
#include "progress.h"

#include <signal.h>
#include <string.h>

static const char help[] =
    "Usage: jogak COMMAND [OPTION]... [FILE]...\n"
    "Fit puzzle pieces into holes, and count shapes, exactly and at any size.\n"
    "\n"
    "  solve    how many cells of a board the pieces on a table can fill, and how\n"
    "  shapes   each distinct shape in a grid, with its count\n"
    "  check    find the smallest input that breaks your own solution\n"
    "  gen      make contest cases, with their answers\n"
    "\n"
    "See 'jogak COMMAND --help' for its options. Try:\n"
    "  echo '[[0,0],[0,1]] [[0,1],[1,1]]' | jogak solve --explain\n"
    "\n"
    "Exit codes: 0 done, 1 check found a fault, 2 bad usage or input, 3 the machine\n"
    "failed (memory, a write, a toolchain that cannot run).\n";

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"solve", solve_command},
    {"shapes", shapes_command},
    {"check", check_command},
    {"gen", gen_command},
};

int main(int argc, char **argv)
{
    setvbuf(stderr, nullptr, _IOLBF, BUFSIZ);
    /* A file that grows past its limit is then a failed write like any other. */
    signal(SIGXFSZ, SIG_IGN);
    progress_start();
    for (size_t i = 0; i < COUNT_OF(commands) && argc > 1; i++) {
        if (strcmp(argv[1], commands[i].name) != 0)
            continue;
        int code = commands[i].run(argc - 1, argv + 1);
        progress_clear();
        fflush(stdout);
        if (code != EXIT_FAULT_FOUND)
            check_output();
        return code;
    }

    next_option(MIN(argc, 2), argv, (const struct option[]){COMMON_OPTIONS}, help);
    if (argc > 1)
        die(EXIT_BAD_INPUT, "'%s' is not a command; use solve, shapes, check or gen", argv[1]);
    fputs(help, stderr);
    return EXIT_BAD_INPUT;
}
