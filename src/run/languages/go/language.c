#include "../../language.h"

const struct language go_language = {
    .title = "Go",
    .extensions = {".go"},
    .format = {"go",
               {"[][]int{", "{", ", ", "}", ", ", "}"},
               "game_board := ",
               "\ntable := ",
               "\n// expected: ",
               .end = "\n"},
    .call = "fmt.Println(solution(game_board, table))\n",
    .needs = "go, of version 1.18 or later (Debian: golang-go)",
    .build = "/bin/sh \"$OUT/go/build.sh\"",
    .ways = {[AS_SUBMITTED] = {.run = "exec \"$OUT/program\""}},
    .signature = "func solution(game_board [][]int, table [][]int) int",
    .starved = {"out of memory"},
    .lacking = {"undefined: min\n", "undefined: max\n", "undefined: clear\n",
                "package slices is not", "package maps is not", "package cmp is not",
                "requires go1."},
};
