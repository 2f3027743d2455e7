/* Runs a C or C++ solution on one case. runner.c describes what is sent and replied. */
#include <stdio.h>
#include <stdlib.h>

double jogak_call_solution(int **board, int **table, unsigned size);

static void *must_have(void *pointer)
{
    if (!pointer)
        abort();
    return pointer;
}

/* Each row is a block of its own, as on the contest's judge, so a solution may free them. */
static int **read_grid(FILE *requests, unsigned size)
{
    int **grid = must_have(calloc(size, sizeof *grid));
    for (unsigned row = 0; row < size; row++) {
        grid[row] = must_have(calloc(size, sizeof **grid));
        for (unsigned column = 0; column < size; column++) {
            grid[row][column] = fgetc(requests) == '1';
            fgetc(requests);
        }
    }
    return grid;
}

int main(void)
{
    FILE *requests = must_have(fdopen(3, "r"));
    FILE *replies = must_have(fdopen(4, "w"));
    char line[16];
    unsigned size = (unsigned)strtoul(must_have(fgets(line, sizeof line, requests)), NULL, 10);
    int **board = read_grid(requests, size);
    int **table = read_grid(requests, size);
    fprintf(replies, "value %.17g\n", jogak_call_solution(board, table, size));
    fflush(replies);
    fgetc(requests);
    return 0;
}
