// Follows the solution in its translation unit, so it uses no name that a macro could have.
#undef double
#undef int

#include <vector>

extern "C" double jogak_call_solution(int **jogak_board, int **jogak_table, int jogak_size)
{
    using jogak_row = std::vector<int>;
    std::vector<jogak_row> jogak_first(jogak_size);
    std::vector<jogak_row> jogak_second(jogak_size);
    for (int jogak_i = 0; jogak_i < jogak_size; jogak_i++) {
        jogak_first[jogak_i] = jogak_row(jogak_board[jogak_i], jogak_board[jogak_i] + jogak_size);
        jogak_second[jogak_i] = jogak_row(jogak_table[jogak_i], jogak_table[jogak_i] + jogak_size);
    }
    return solution(jogak_first, jogak_second);
}
