/* Follows the solution in its translation unit, so it uses no name that a macro could have. */
#undef double
#undef int

double jogak_call_solution(int **jogak_board, int **jogak_table, int jogak_size);

double jogak_call_solution(int **jogak_board, int **jogak_table, int jogak_size)
{
    /* Taking its address makes a missing function an error, and not an implicit declaration. */
    return (&solution)(jogak_board, jogak_size, jogak_size, jogak_table, jogak_size, jogak_size);
}
