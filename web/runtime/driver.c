/* Runs a C or C++ solution on one case. Each case has an instance of the program to itself. */
#include "page.h"

#include <stdio.h>
#include <stdlib.h>

double jogak_call_solution(int **jogak_board, int **jogak_table, int jogak_size);
__attribute__((export_name("run_case"))) double jogak_run_case(int size);

static int **read_grid(int which, int size)
{
    int **grid = calloc((size_t)size, sizeof *grid);
    for (int row = 0; row < size; row++) {
        grid[row] = calloc((size_t)size, sizeof **grid);
        for (int column = 0; column < size; column++)
            grid[row][column] = page_cell(which, row, column);
    }
    return grid;
}

double jogak_run_case(int size)
{
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    const double value = jogak_call_solution(read_grid(0, size), read_grid(1, size), size);
    fflush(stdout);
    return value;
}
