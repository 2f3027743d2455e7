/* Prints which piece goes into which hole. This is valid C and C++. */
#include <jogak.h>
#include <stdio.h>

int main(void)
{
    static const unsigned char board_cells[2][3] = {{0, 0, 1}, {0, 1, 0}};
    static const unsigned char table_cells[2][4] = {{1, 0, 1, 1}, {0, 0, 0, 1}};
    jogak_grid board = {JOGAK_BYTES, board_cells, 2, 3, 0};
    jogak_grid table = {JOGAK_BYTES, table_cells, 2, 4, 0};

    jogak_context *context;
    jogak_summary summary;
    jogak_status status = jogak_create(NULL, &context);
    if (status == JOGAK_OK)
        status = jogak_match(context, &board, &table, &summary);
    if (status != JOGAK_OK) {
        fprintf(stderr, "%s\n", jogak_status_text(status));
        jogak_destroy(context);
        return 1;
    }

    printf("%llu cells filled\n", (unsigned long long)summary.filled);
    for (uint64_t i = 0; i < summary.placements; i++) {
        jogak_placement move;
        jogak_get_placement(context, i, &move);
        printf("piece [%u,%u], %d turns, into hole [%u,%u]\n", move.piece_first.row,
               move.piece_first.column, move.turns, move.hole_first.row, move.hole_first.column);
    }
    jogak_destroy(context);
    return 0;
}
