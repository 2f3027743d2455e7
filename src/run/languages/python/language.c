#include "../../language.h"

#define DRIVER "exec python3 -B \"$OUT/python/driver.py\" \"$SOLUTION\""

const struct language python_language = {
    .title = "Python",
    .extensions = {".py"},
    .format = {"python",
               {"[", "[", ", ", "]", ", ", "]"},
               "game_board = ",
               "\ntable = ",
               "\n# expected: ",
               .end = "\n"},
    .call = "print(solution(game_board, table))\n",
    .needs = "python3, of version 3.8 or later (Debian: python3)",
    .ways = {[AS_SUBMITTED] = {.run = DRIVER}, [WITHOUT_OWN_CALLS] = {.run = DRIVER " bare"}},
    .serves = true,
    .lacking = {"No module named 'numpy'"},
};
