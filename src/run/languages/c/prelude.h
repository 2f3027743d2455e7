/* From GCC 14 on, these are errors. Here a solution is judged alike by every version. */
#if defined __GNUC__ && __GNUC__ >= 14 && !defined __clang__
#ifdef __cplusplus
#include <cstdint>
#else
#pragma GCC diagnostic warning "-Wdeclaration-missing-parameter-type"
#pragma GCC diagnostic warning "-Wimplicit-function-declaration"
#pragma GCC diagnostic warning "-Wimplicit-int"
#pragma GCC diagnostic warning "-Wincompatible-pointer-types"
#pragma GCC diagnostic warning "-Wint-conversion"
#pragma GCC diagnostic warning "-Wreturn-mismatch"
#endif
#if defined __cplusplus && __GNUC__ >= 15
#pragma GCC diagnostic warning "-Wtemplate-body"
#endif
#endif
