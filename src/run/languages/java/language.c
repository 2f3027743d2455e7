#include "../../language.h"
#include "ways.h"

const struct language java_language = {
    .title = "Java",
    .extensions = {".java"},
    .format = {"java",
               {"{", "{", ", ", "}", ", ", "}"},
               "int[][] game_board = ",
               ";\nint[][] table = ",
               ";\n// expected: ",
               .end = "\n"},
    .call = "System.out.println(new Solution().solution(game_board, table));\n",
    .needs = "java, from a JDK of version 11 or later, with room for its heap (Debian: "
             "default-jdk-headless)",
    .build = "exec java " BRIEF_JVM_OPTIONS " \"$OUT/java/Compile.java\" \"$OUT\"",
    JVM_WAYS,
};
