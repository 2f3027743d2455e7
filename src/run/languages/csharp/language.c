#include "../../language.h"

const struct language csharp_language = {
    .title = "C#",
    .extensions = {".cs"},
    .format = {"csharp",
               {"{", "{", ", ", "}", ", ", "}"},
               "int[,] game_board = ",
               ";\nint[,] table = ",
               ";\n// expected: ",
               .end = "\n"},
    .call = "Console.WriteLine(new Solution().solution(game_board, table));\n",
    .needs = "mcs and mono, of version 6 or later (Debian: mono-mcs)",
    .build = "cd \"$OUT\"; mcs -out:driver.exe csharp/Driver.cs &\n"
             "mcs -debug -unsafe -warn:0 -langversion:latest -codepage:utf8 -target:library "
             "submitted.cs && wait $!",
    .ways =
        {[AS_SUBMITTED] =
             {.run =
                  "MONO_GC_PARAMS=max-heap-size=$((MEGABYTES + 16))m MONO_DEBUG=no-gdb-backtrace "
                  "exec mono --debug \"$OUT/driver.exe\" \"$OUT/submitted.dll\""}},
    .serves = true,
    .slack = 96,
    .starved = {"OutOfMemory", "could not allocate"},
    .lacking = {"`PriorityQueue' could not be found"},
};
