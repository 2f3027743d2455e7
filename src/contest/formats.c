#include "formats.h"

#include <inttypes.h>

const struct format jsonl_format = {"jsonl", {"[", "[", ",", "]", ",", "]"}, "{\"game_board\":", ",\"table\":", ",\"expected\":", "}\n", false};
const struct format contest_format = {"contest", {"[", "[", ",", "]", ",", "]"}, "", "\t", "\t", "\n", false};
const struct format plain_format = {"plain", {"", "", " ", "\n", "", ""}, "", "", NULL, NULL, true};

void write_puzzle_grid(FILE *out, const struct puzzle *puzzle, jogak_kind kind,
                       const struct punctuation *marks)
{
    for (int row = 0; row < puzzle->size; row++) {
        char line[16 + 3 * CONTEST_MAX_SIZE];
        char *end = line;
        for (int column = 0; column < puzzle->size; column++) {
            for (const char *comma = marks->comma; column > 0 && *comma;)
                *end++ = *comma++;
            *end++ = (char)('0' + puzzle->cells[kind][row][column]);
        }
        fprintf(out, "%s%s%.*s%s", row > 0 ? marks->between_rows : marks->open,
                marks->row_open, (int)(end - line), line, marks->row_close);
    }
    fputs(marks->close, out);
}

void write_puzzle(FILE *out, const struct puzzle *puzzle, uint64_t expected, const struct format *format)
{
    if (format->has_size_line)
        fprintf(out, "%d\n", puzzle->size);
    fputs(format->before_board, out);
    write_puzzle_grid(out, puzzle, JOGAK_HOLES, &format->grid);
    fputs(format->before_table, out);
    write_puzzle_grid(out, puzzle, JOGAK_PIECES, &format->grid);
    if (format->before_answer)
        fprintf(out, "%s%" PRIu64 "%s", format->before_answer, expected, format->end);
}
