// Follows the solution in its translation unit, and includes only what its signature needs.
#include <vector>

extern "C" double jogak_call_solution(int **board, int **table, unsigned size)
{
    std::vector<std::vector<int>> board_rows;
    std::vector<std::vector<int>> table_rows;
    for (unsigned row = 0; row < size; row++) {
        board_rows.emplace_back(board[row], board[row] + size);
        table_rows.emplace_back(table[row], table[row] + size);
    }
    return solution(board_rows, table_rows);
}
