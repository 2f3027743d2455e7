#include "languages.h"

#include <stdlib.h>
#include <string.h>

/* The solution comes first in its adapter, so that no header of ours is put in front of it. */
#define ADAPT(compiler, adapter)                                                                   \
    compiler, "-O2", "-Dmain=main_which_is_never_called", "-include", "%s", "-c", adapter, "-o",   \
        "%d/solution.o"
#define LINK(compiler)                                                                             \
    compiler, "%d/solution.o", "-x", "c", "%d/driver.c", "-o", "%d/solution", "-lm", "-pthread"

/* These start a JVM sooner, and keep it from leaving files in /tmp. */
#define JAVA "java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"

static const struct language languages[] = {
    {" .c ", C_CODE, .compile = {ADAPT("cc", "%d/adapter.c")}, .link = {LINK("cc")},
     .run = {"%d/solution"},
     .signature = "int solution(int** game_board, size_t game_board_rows, size_t game_board_cols, "
                  "int** table, size_t table_rows, size_t table_cols)"},
    {" .cpp .cc .cxx .c++ .C ", CPP_CODE, .compile = {ADAPT("c++", "%d/adapter.cpp")},
     .link = {LINK("c++")}, .run = {"%d/solution"}, .starved = "std::bad_alloc",
     .signature = "int solution(vector<vector<int>> game_board, vector<vector<int>> table)"},
    {" .java ", JAVA_CODE, .compile = {JAVA, "%d/Compile.java", "%d"},
     .run = {JAVA, "-Xmx%mm", "-cp", "%d/solution.jar", "jogak.Driver", "%d/solution.jar"},
     .serves = true, .slack = 256},
    {" .py ", PYTHON_CODE, .run = {"python3", "-B", "%d/driver.py", "%s"}, .serves = true},
    {" .js .cjs .mjs ", JAVASCRIPT_CODE,
     .run = {"node", "--max-old-space-size=%m", "%d/driver.cjs", "%s"}, .serves = true, .slack = 96,
     .starved = "out of memory"},
};

const struct language any_command = {.format = PLAIN_ROWS, .run = {"sh", "-c", "%s"}};

const struct language *language_of(const char *path)
{
    const char *extension = strrchr(path, '.');
    char *word = new_text(" %s ", extension ? extension : "none");
    const struct language *found = NULL;
    for (size_t i = 0; i < COUNT_OF(languages) && !found; i++)
        if (strstr(languages[i].extensions, word))
            found = &languages[i];
    free(word);
    return found;
}
