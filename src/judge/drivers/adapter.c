/* Follows the solution in its translation unit, and needs no header that could clash with it. */

double jogak_call_solution(int **board, int **table, unsigned size);

double jogak_call_solution(int **board, int **table, unsigned size)
{
    /* Taking its address makes a missing function an error, and not an implicit declaration. */
    return (&solution)(board, size, size, table, size, size);
}
