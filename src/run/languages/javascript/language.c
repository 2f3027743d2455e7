#include "../../language.h"

#define DRIVER "exec node \"$OUT/javascript/driver.cjs\" \"$SOLUTION\" \"$OUT\" \"$MEGABYTES\""

const struct language javascript_language = {
    .title = "JavaScript",
    .extensions = {".js", ".cjs", ".mjs"},
    .format = {"javascript",
               {"[", "[", ", ", "]", ", ", "]"},
               "const game_board = ",
               ";\nconst table = ",
               ";\n// expected: ",
               .end = "\n"},
    .call = "console.log(solution(game_board, table));\n",
    .needs = "node, of version 26 or later",
    .ways = {[AS_SUBMITTED] = {.run = DRIVER}, [WITHOUT_OWN_CALLS] = {.run = DRIVER " bare"}},
    .serves = true,
    .slack = 128,
    .starved = {"out of memory"},
};
