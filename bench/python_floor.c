/* The library's own time for what each Python call asks of it. python.py loads this with ctypes. */
#include <jogak.h>

#include <stdlib.h>
#include <time.h>

enum call { SOLVE, MATCH, SHAPES, LABEL };

static bool match(jogak_context *context, const jogak_grid *board, const jogak_grid *table,
                  void *results)
{
    jogak_summary found;
    return jogak_match(context, board, table, &found) == JOGAK_OK &&
           jogak_get_regions(context, JOGAK_HOLES, 0, found.holes, results) == JOGAK_OK &&
           jogak_get_regions(context, JOGAK_PIECES, 0, found.pieces, results) == JOGAK_OK &&
           jogak_get_placements(context, 0, found.placements, results) == JOGAK_OK;
}

static bool shapes(jogak_context *context, const jogak_grid *mask, void *results)
{
    jogak_summary found;
    bool succeeded =
        jogak_find_regions(context, mask, JOGAK_PIECES, &found) == JOGAK_OK &&
        jogak_get_regions(context, JOGAK_PIECES, 0, found.pieces, results) == JOGAK_OK &&
        jogak_get_shapes(context, 0, found.shapes, results) == JOGAK_OK;
    for (uint64_t shape = 0; succeeded && shape < found.shapes; shape++) {
        const char *key;
        jogak_cells cells;
        succeeded = jogak_get_shape_key(context, shape, &key) == JOGAK_OK &&
                    jogak_get_shape_cells(context, shape, &cells) == JOGAK_OK;
    }
    return succeeded;
}

static bool run(enum call call, jogak_context *context, const jogak_grid *board,
                const jogak_grid *table, void *results)
{
    uint64_t number;
    switch (call) {
    case SOLVE:
        return jogak_solve(context, board, table, &number) == JOGAK_OK;
    case MATCH:
        return match(context, board, table, results);
    case SHAPES:
        return shapes(context, table, results);
    case LABEL:
        return jogak_label(context, table, JOGAK_PIECES, results, &number) == JOGAK_OK;
    }
    return false;
}

/* The seconds that one of `repeats` calls takes in a warm context, or -1 if one fails. */
double library_seconds(enum call call, const uint8_t *board_cells, const uint8_t *table_cells,
                       size_t side, int repeats);

double library_seconds(enum call call, const uint8_t *board_cells, const uint8_t *table_cells,
                       size_t side, int repeats)
{
    jogak_grid board = {JOGAK_BYTES, board_cells, side, side, 0};
    jogak_grid table = {JOGAK_BYTES, table_cells, side, side, 0};
    void *results = malloc(side * side * sizeof(jogak_region));
    jogak_context *context;
    bool succeeded = jogak_create(nullptr, &context) == JOGAK_OK && results &&
                     run(call, context, &board, &table, results);

    clock_t start = clock();
    for (int i = 0; i < repeats && succeeded; i++)
        succeeded = run(call, context, &board, &table, results);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    jogak_destroy(context);
    free(results);
    return succeeded ? seconds / repeats : -1;
}
