/* Runs a C or C++ solution on one case. runner.c describes what is sent and replied. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

double jogak_call_solution(int **jogak_board, int **jogak_table, int jogak_size);

/* The linker starts here instead of at main. */
int run_one_case(void) __asm__("__wrap_main");

static FILE *requests, *replies;
static double value;

static void *must_have(void *pointer)
{
    if (!pointer)
        abort();
    return pointer;
}

/* Each row is a block of its own, as on the contest's judge, so a solution may free them. */
static int **read_grid(size_t size)
{
    int **grid = must_have(calloc(size, sizeof *grid));
    for (size_t row = 0; row < size; row++) {
        grid[row] = must_have(calloc(size, sizeof **grid));
        for (size_t column = 0; column < size; column++) {
            grid[row][column] = fgetc(requests) == '1';
            fgetc(requests);
        }
    }
    return grid;
}

/* The sanitizer then says where the program was. */
static void on_quit(int number)
{
    (void)number;
    abort();
}

/* Before the solution's globals are made, and after they have gone and C++ has flushed its streams.
 */
__attribute__((constructor(101))) static void start(void)
{
    signal(SIGQUIT, on_quit);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

__attribute__((destructor(101))) static void finish(void)
{
    if (!replies)
        return;
    fflush(stdout);
    fprintf(replies, "value %.17g\n", value);
    fflush(replies);
    fgetc(requests);
}

int run_one_case(void)
{
    FILE *out = must_have(fdopen(4, "w"));
    requests = must_have(fdopen(3, "r"));
    fputs("loaded\n", out);
    fflush(out);
    char line[16];
    size_t size = strtoul(must_have(fgets(line, sizeof line, requests)), NULL, 10);
    int **board = read_grid(size);
    int **table = read_grid(size);
    value = jogak_call_solution(board, table, (int)size);
    replies = out;
    return 0;
}
