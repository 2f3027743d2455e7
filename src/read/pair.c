/* Which grid of a pair is the board. The same rules hold for one file and for two. */
#include "input.h"

#include <stdio.h>

const char how_to_name[] = "name the two grids, as in \"game_board = ...\" and \"table = ...\"";

static const struct grid *refuse(const struct grid *grid, struct read_error *error,
                                 const char *cause)
{
    *error = (struct read_error){.kind = READ_BAD_INPUT, .spot = grid->start};
    snprintf(error->message, sizeof error->message, "%s; %s", cause, how_to_name);
    return grid;
}

const struct grid *order_pair(struct grid pair[2], struct read_error *error)
{
    const struct label *first = &pair[0].label;
    const struct label *second = &pair[1].label;
    if (first->role == TABLE && second->role == BOARD) {
        struct grid table = pair[0];
        pair[0] = pair[1];
        pair[1] = table;
    }
    if (second->role == BOARD)
        return refuse(&pair[1], error,
                      "the second grid is named as a board, where a table is expected");
    if (first->role == TABLE)
        return refuse(&pair[0], error,
                      "the first grid is named as a table, where a board is expected");
    if (first->role == BOARD && second->role == TABLE)
        return NULL;

    /* A title above the first grid may be the whole case's. */
    if (first->role == BOARD && second->naming != UNNAMED)
        return refuse(&pair[1], error,
                      "this grid follows a board, but has a name that is not a table's");
    if (second->role == TABLE && first->naming == BY_KEY)
        return refuse(&pair[0], error,
                      "this grid precedes a table, but has a name that is not a board's");
    if (first->naming == BY_KEY ? first->role == BOARD
                                : second->naming == BY_KEY && second->role == TABLE)
        return NULL;

    if (first->doubt || second->doubt)
        return refuse(&pair[0], error, first->doubt ? first->doubt : second->doubt);
    if (first->mentioned == TABLE || (first->mentioned == NO_ROLE && second->mentioned == BOARD))
        return refuse(&pair[0], error,
                      "the text around this pair suggests that the table comes first");
    return NULL;
}
