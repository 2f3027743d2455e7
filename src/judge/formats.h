/* A case as text. `jogak solve` reads every one of these forms back. */
#ifndef FORMATS_H
#define FORMATS_H

#include "puzzle.h"

enum format {
    JSONL,
    CONTEST,
    PLAIN_ROWS,
    C_CODE,
    CPP_CODE,
    JAVA_CODE,
    PYTHON_CODE,
    JAVASCRIPT_CODE,
    FORMATS
};

extern const char *const format_names[FORMATS];

void write_puzzle(FILE *out, const struct puzzle *puzzle, uint64_t expected, enum format format);

/* The members of the JSONL form, without its braces. */
void write_puzzle_members(FILE *out, const struct puzzle *puzzle, uint64_t expected);

#endif
