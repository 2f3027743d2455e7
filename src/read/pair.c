/* Which grid of a pair is the board. The same rules hold for one file and for two. */
#include "input.h"

const char *order_pair(struct grid pair[2], const struct grid **at_fault)
{
    const struct label *first = &pair[0].label;
    const struct label *second = &pair[1].label;
    if (first->role == TABLE && second->role == BOARD) {
        struct grid table = pair[0];
        pair[0] = pair[1];
        pair[1] = table;
    }
    *at_fault = &pair[second->role == BOARD || first->role == BOARD];
    if (second->role == BOARD)
        return "the second grid is named as a board, where a table is expected" NAME_THEM;
    if (first->role == TABLE)
        return "the first grid is named as a table, where a board is expected" NAME_THEM;
    if (first->role == BOARD && second->role == TABLE)
        return nullptr;

    /* A title above the first grid may be the whole case's. */
    if (first->role == BOARD ? second->naming != UNNAMED : second->role && first->naming == BY_KEY)
        return "this grid has some other name, and its partner is named" NAME_THEM;
    if ((first->role && first->naming == BY_KEY) || (second->role && second->naming == BY_KEY))
        return nullptr;
    if (first->mentioned == TABLE || (first->mentioned == NO_ROLE && second->mentioned == BOARD))
        return TABLE_FIRST;
    return first->doubt ? first->doubt : second->doubt;
}
