#include "../../language.h"
#include "../java/ways.h"

const struct language kotlin_language = {
    .title = "Kotlin",
    .extensions = {".kt"},
    .format = {"kotlin",
               {"arrayOf(", "intArrayOf(", ", ", ")", ", ", ")"},
               "val game_board = ",
               "\nval table = ",
               "\n// expected: ",
               .end = "\n"},
    .call = "println(Solution().solution(game_board, table))\n",
    .needs = "kotlinc, and a JDK of version 11 or later that it supports (Debian: kotlin "
             "default-jdk-headless)",
    .build =
        "cd \"$OUT\"; javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -d . java/Driver.java &\n"
        "JAVA_OPTS='-Xmx1g -XX:-PrintWarnings " BRIEF_JVM_OPTIONS "' "
        "kotlinc -nowarn -include-runtime -no-reflect -d solution.jar submitted.kt && wait $!",
    JVM_WAYS,
    /* Kotlin 1.3 names what it does not know in this way, and has none of these. */
    .lacking = {"reference: minOrNull", "reference: maxOrNull", "reference: minByOrNull",
                "reference: maxByOrNull", "reference: minOf", "reference: maxOf",
                "reference: sumOf", "reference: ArrayDeque", "reference: removeFirst",
                "reference: removeLast", "reference: buildList", "reference: digitToInt",
                "reference: minWithOrNull"},
};
