#include <stdlib.h>

int solution(int **game_board, size_t game_board_rows, size_t game_board_cols, int **table,
             size_t table_rows, size_t table_cols)
{
    size_t size = (game_board_rows + game_board_cols + table_rows + table_cols) / 4;
    return (int)size + game_board[0][0] + table[0][0];
}
