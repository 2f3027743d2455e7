#include "../../language.h"
#include "../c/ways.h"

const struct language cpp_language = {
    .title = "C++",
    .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
    .format = {"cpp",
               {"{", "{", ", ", "}", ", ", "}"},
               "vector<vector<int>> game_board = ",
               ";\nvector<vector<int>> table = ",
               ";\n// expected: ",
               .end = "\n"},
    .call = "cout << solution(game_board, table) << endl;\n",
    .needs = "c++, from GCC 16 or later, with its sanitizers and no limit on address space",
    NATIVE_WAYS("\"$OUT/cpp/adapter.cpp\" c++ -std=gnu++20"),
    .signature = "int solution(vector<vector<int>> game_board, vector<vector<int>> table)",
    .lacking = {"fatal error: format: No such file"},
};
