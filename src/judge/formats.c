#include "formats.h"

#include <inttypes.h>

const char *const format_names[FORMATS] = {"jsonl", "contest", "plain",  "c",
                                           "cpp",   "java",    "python", "javascript"};

struct brackets {
    const char *open, *row_open, *comma, *row_close, *between_rows, *close;
};

static const struct brackets compact = {"[", "[", ",", "]", ",", "]"};
static const struct brackets square = {"[", "[", ", ", "]", ", ", "]"};
static const struct brackets curly = {"{", "{", ", ", "}", ", ", "}"};
static const struct brackets pointers = {"{", "(int[]){", ", ", "}", ", ", "}"};
static const struct brackets bare = {"", "", " ", "\n", "", ""};

static const struct style {
    const struct brackets *brackets;
    const char *before_board, *before_table, *before_answer, *end;
} styles[FORMATS] = {
    [JSONL] = {&compact, "\"game_board\":", ",\"table\":", ",\"expected\":", ""},
    [CONTEST] = {&compact, "", "\t", "\t", "\n"},
    [PLAIN_ROWS] = {&bare, "", "", NULL, ""},
    [C_CODE] = {&pointers, "int *game_board[] = ", ";\nint *table[] = ", ";\n// expected: ", "\n"},
    [CPP_CODE] = {&curly, "vector<vector<int>> game_board = ", ";\nvector<vector<int>> table = ",
                  ";\n// expected: ", "\n"},
    [JAVA_CODE] = {&curly,
                   "int[][] game_board = ", ";\nint[][] table = ", ";\n// expected: ", "\n"},
    [PYTHON_CODE] = {&square, "game_board = ", "\ntable = ", "\n# expected: ", "\n"},
    [JAVASCRIPT_CODE] = {&square,
                         "const game_board = ", ";\nconst table = ", ";\n// expected: ", "\n"},
};

static void write_grid(FILE *out, const struct puzzle *puzzle, jogak_kind kind,
                       const struct brackets *brackets)
{
    for (int row = 0; row < puzzle->size; row++) {
        char line[16 + 3 * CONTEST_MAX_SIZE];
        char *end = line;
        for (int column = 0; column < puzzle->size; column++) {
            for (const char *comma = brackets->comma; column > 0 && *comma;)
                *end++ = *comma++;
            *end++ = (char)('0' + puzzle->cells[kind][row][column]);
        }
        fprintf(out, "%s%s%.*s%s", row > 0 ? brackets->between_rows : brackets->open,
                brackets->row_open, (int)(end - line), line, brackets->row_close);
    }
    fputs(brackets->close, out);
}

static void write_styled(FILE *out, const struct puzzle *puzzle, uint64_t expected,
                         const struct style *style)
{
    fputs(style->before_board, out);
    write_grid(out, puzzle, JOGAK_HOLES, style->brackets);
    fputs(style->before_table, out);
    write_grid(out, puzzle, JOGAK_PIECES, style->brackets);
    if (style->before_answer)
        fprintf(out, "%s%" PRIu64 "%s", style->before_answer, expected, style->end);
}

void write_puzzle_members(FILE *out, const struct puzzle *puzzle, uint64_t expected)
{
    write_styled(out, puzzle, expected, &styles[JSONL]);
}

void write_puzzle(FILE *out, const struct puzzle *puzzle, uint64_t expected, enum format format)
{
    if (format == JSONL)
        fputc('{', out);
    if (format == PLAIN_ROWS)
        fprintf(out, "%d\n", puzzle->size);
    write_styled(out, puzzle, expected, &styles[format]);
    if (format == JSONL)
        fputs("}\n", out);
}
