/* Right, with its own main, a total that is never reset, and globals named like libc's. */
#define solution plain_solution
#include "../../../examples/solution.c"
#undef solution

#include <stdio.h>

int visit, read, write;

int solution(int **game_board, size_t game_board_rows, size_t game_board_cols, int **table,
             size_t table_rows, size_t table_cols)
{
    visit +=
        plain_solution(game_board, game_board_rows, game_board_cols, table, table_rows, table_cols);
    printf("debug %d\n", 99);
    return visit + read + write;
}

int main(void)
{
    puts("99");
}
