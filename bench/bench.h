/* The benchmark's sections, and what they share. docs/performance.md says what is timed. */
#ifndef BENCH_H
#define BENCH_H

#include <forms.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Each figure is the best of this many, and rivals take turns within each round. */
enum { ROUNDS = 5 };

struct settings {
    size_t side;
    uint64_t seed;
    char **images;
    int image_count;
};

typedef void section_fn(const struct settings *settings);
section_fn bench_grids, bench_variants, bench_results, bench_scaling, bench_huge, bench_cases,
    bench_reading, bench_checks;

double now(void);
[[noreturn]] void give_up(const char *what);

static inline void require(bool truth, const char *what)
{
    if (!truth)
        give_up(what);
}

/* Lowers *best to the time since `start`; 0 means that there is no best yet. */
void keep_best(double *best, double start);

struct cost {
    double seconds, mebibytes;
};

/* Runs the command once, with its output in the file "out". Keeps the best time and worst peak. */
void run_jogak(struct cost *cost, const char *arguments);
uint64_t first_number_printed(void);
double file_size(const char *path);

/* The benchmark works in a temporary folder. */
FILE *create(const char *path);
struct bitmap load_image(const char *path);

/* The ways that people solve the contest's problem, for comparison. */
typedef int solution_fn(int **board, size_t board_rows, size_t board_columns, int **table,
                        size_t table_rows, size_t table_columns);
solution_fn tight_flood_fill, solution;

#endif
