/* GCC refuses these, though more lenient compilers build such a solution and it runs. */
#ifndef __clang__
#ifdef __cplusplus
#include <cstdint>
#pragma GCC diagnostic warning "-Wtemplate-body"
#else
#pragma GCC diagnostic warning "-Wdeclaration-missing-parameter-type"
#pragma GCC diagnostic warning "-Wimplicit-function-declaration"
#pragma GCC diagnostic warning "-Wimplicit-int"
#pragma GCC diagnostic warning "-Wincompatible-pointer-types"
#pragma GCC diagnostic warning "-Wint-conversion"
#pragma GCC diagnostic warning "-Wreturn-mismatch"
#endif
#endif
