/* Contest cases: many of them, one tiny one, and a whole check. */
#include "bench.h"

#include <stdlib.h>
#include <workloads.h>

constexpr int CASES = 4000;
constexpr int SLOW_CASES = 200;
constexpr int COPIES = 10;
constexpr int SIZE = 50;

static jogak_grid cases[CASES][2];

/* The file repeats them, so that the command's start-up is a small part of its time. */
static void make_cases(uint64_t seed)
{
    char *text;
    size_t length;
    struct text_form json = text_forms[0];
    json.close = "]";
    FILE *lines = open_memstream(&text, &length);
    for (int i = 0; i < CASES; i++) {
        struct bitmap holes = packed_pieces(SIZE, SIZE, 1, 6, &seed);
        struct bitmap grids[2] = {bitmap_inverse(holes), packed_pieces(SIZE, SIZE, 1, 6, &seed)};
        for (int kind = 0; kind < 2; kind++) {
            cases[i][kind] = bitmap_export(grids[kind], JOGAK_INT_ROWS, 0);
            fputs(kind ? ",\"table\":" : "{\"game_board\":", lines);
            write_text(lines, grids[kind], &json);
            bitmap_free(grids[kind]);
        }
        fputs("}\n", lines);
        bitmap_free(holes);
    }
    fclose(lines);
    FILE *file = create("cases");
    for (int copy = 0; copy < COPIES; copy++)
        fwrite(text, 1, length, file);
    fclose(file);
    free(text);
}

static void time_solution(double *best, solution_fn *solve, int count, const uint64_t *answers)
{
    double start = now();
    for (int i = 0; i < count; i++)
        require((uint64_t)solve((int **)cases[i][0].cells, SIZE, SIZE, (int **)cases[i][1].cells,
                                SIZE, SIZE) == answers[i],
                "a baseline and the library disagree");
    keep_best(best, start);
}

static void verify_output(const uint64_t *answers)
{
    FILE *out = fopen("out", "r");
    char line[32];
    for (int i = 0; i < COPIES * CASES; i++)
        require(out && fgets(line, sizeof line, out) &&
                    strtoull(line, nullptr, 10) == answers[i % CASES],
                "the command and the library disagree");
    fclose(out);
}

void bench_cases(const struct settings *settings)
{
    static uint64_t answers[CASES];
    make_cases(settings->seed);
    jogak_context *context;
    require(jogak_create(nullptr, &context) == JOGAK_OK, "jogak_create");
    double library = 0;
    double tight = 0;
    double pairwise = 0;
    struct cost command[2] = {};
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        for (int i = 0; i < CASES; i++)
            jogak_solve(context, &cases[i][0], &cases[i][1], &answers[i]);
        keep_best(&library, start);
        time_solution(&tight, tight_flood_fill, CASES, answers);
        time_solution(&pairwise, solution, SLOW_CASES, answers);
        for (int i = 0; i < 2; i++) {
            run_jogak(&command[i], i ? "solve --threads 2 cases" : "solve --threads 1 cases");
            verify_output(answers);
        }
    }
    jogak_destroy(context);

    printf("\nDense 50 x 50 cases:\n\n| Way | us a case | |\n|---|--:|---|\n");
    printf("| flood fill, pairwise comparison | %.0f | |\n", 1e6 * pairwise / SLOW_CASES);
    printf("| tight flood fill, 64-bit keys | %.1f | |\n", 1e6 * tight / CASES);
    printf("| the library, from `int` rows | %.1f | %.1fx the tight one, %.0fx the "
           "pairwise |\n",
           1e6 * library / CASES, tight / library, pairwise / SLOW_CASES / (library / CASES));
    for (int i = 0; i < 2; i++)
        printf("| the command, from JSON Lines, %s | %.1f | %.1fx the tight one, %.0f MiB |\n",
               i ? "2 threads" : "1 thread", 1e6 * command[i].seconds / (COPIES * CASES),
               COPIES * tight / command[i].seconds, command[i].mebibytes);

    FILE *file = create("cases");
    fputs("[[0,0,0],[1,1,0],[1,1,1]] [[1,1,1],[0,0,1],[0,0,0]]\n", file);
    fclose(file);
    struct cost tiny = {};
    for (int round = 0; round < 10 * ROUNDS; round++)
        run_jogak(&tiny, "solve cases");
    require(first_number_printed() == 4, "a wrong answer");
    printf("| the command, start to end, on one 3 x 3 case | %.0f | |\n", 1e6 * tiny.seconds);
}

void bench_checks(const struct settings *)
{
    static const char *const files[] = {"quirks.c",    "quirks.cpp", "quirks.cs", "quirks.go",
                                        "Quirks.java", "quirks.js",  "quirks.kt", "quirks.py"};
    printf("\nA passing `check`, compiling included:\n\n| Solution | Seconds "
           "|\n|---|--:|\n");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char arguments[2048];
        snprintf(arguments, sizeof arguments, "check '" SOLUTIONS "/%s'", files[i]);
        struct cost cost = {};
        for (int round = 0; round < 3; round++)
            run_jogak(&cost, arguments);
        printf("| `%s` | %.2f |\n", files[i], cost.seconds);
    }
}
