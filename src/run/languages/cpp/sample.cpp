#include <vector>

int solution(const std::vector<std::vector<int>> &game_board,
             const std::vector<std::vector<int>> &table)
{
    return static_cast<int>(table.size()) + game_board[0][0] + table[0][0];
}
