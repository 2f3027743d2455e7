#include "../../language.h"
#include "ways.h"

const struct language c_language = {
    .title = "C",
    .extensions = {".c"},
    .format = {"c",
               {"{", "(int[]){", ", ", "}", ", ", "}"},
               "int *game_board[] = ",
               ";\nint *table[] = ",
               ";\n// expected: ",
               .end = "\n"},
    .call = "printf(\"%d\\n\", solution(game_board, @, @, table, @, @));\n",
    .needs = "cc, from GCC 16 or later, with its sanitizers and no limit on address space",
    NATIVE_WAYS("\"$OUT/c/adapter.c\" cc -std=gnu17"),
    .signature = "int solution(int** game_board, size_t game_board_rows, size_t game_board_cols, "
                 "int** table, size_t table_rows, size_t table_cols)",
};
