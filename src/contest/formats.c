#include "formats.h"

#include <inttypes.h>

const struct format jsonl_format = {"jsonl",
                                    {"[", "[", ",", "]", ",", "]"},
                                    "{\"game_board\":",
                                    ",\"table\":",
                                    ",\"expected\":",
                                    "}\n",
                                    false};
const struct format contest_format = {
    "contest", {"[", "[", ",", "]", ",", "]"}, "", "\t", "\t", "\n", false};
const struct format plain_format = {"plain", {"", "", " ", "\n", "", ""}, "", "", nullptr, nullptr,
                                    true};

static bool cell_of(const jogak_grid *grid, size_t row, size_t column)
{
    const uint8_t *cells = (const uint8_t *)grid->cells + row * grid->stride;
    return grid->layout == JOGAK_BYTES ? cells[column] : cells[column / 8] >> column % 8 & 1;
}

/* A call to the stream for each cell would take longer than making the case did. */
static void write_grid(FILE *out, const jogak_grid *grid, const struct punctuation *marks)
{
    for (size_t row = 0; row < grid->rows; row++) {
        char text[256];
        char *end = text;
        fprintf(out, "%s%s", row > 0 ? marks->between_rows : marks->open, marks->row_open);
        for (size_t column = 0; column < grid->columns; column++) {
            for (const char *comma = marks->comma; column > 0 && *comma;)
                *end++ = *comma++;
            *end++ = (char)('0' + cell_of(grid, row, column));
            if (column % 32 == 31 || column + 1 == grid->columns) {
                fwrite(text, 1, (size_t)(end - text), out);
                end = text;
            }
        }
        fputs(marks->row_close, out);
    }
    fputs(marks->close, out);
}

void write_case(FILE *out, const jogak_grid *board, const jogak_grid *table, uint64_t expected,
                const struct format *format)
{
    if (format->has_size_line)
        fprintf(out, "%zu\n", board->rows);
    fputs(format->before_board, out);
    write_grid(out, board, &format->grid);
    fputs(format->before_table, out);
    write_grid(out, table, &format->grid);
    if (format->before_answer)
        fprintf(out, "%s%" PRIu64 "%s", format->before_answer, expected, format->end);
}

void write_puzzle(FILE *out, const struct puzzle *puzzle, uint64_t expected,
                  const struct format *format)
{
    const jogak_grid board = puzzle_grid(puzzle, JOGAK_HOLES);
    const jogak_grid table = puzzle_grid(puzzle, JOGAK_PIECES);
    write_case(out, &board, &table, expected, format);
}
