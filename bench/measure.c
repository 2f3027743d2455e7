#include "bench.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void give_up(const char *what)
{
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(1);
}

static void lower(double *best, double seconds)
{
    if (*best == 0 || seconds < *best)
        *best = seconds;
}

void keep_best(double *best, double start)
{
    lower(best, now() - start);
}

void run_jogak(struct cost *cost, const char *arguments)
{
    char line[4096];
    snprintf(line, sizeof line, "'" LAUNCH "' out '" JOGAK "' %s", arguments);
    /* NOLINTNEXTLINE(bugprone-command-processor): the arguments are the benchmark's own */
    FILE *launcher = popen(line, "r");
    require(launcher && fgets(line, sizeof line, launcher) && pclose(launcher) == 0, arguments);
    char *rest;
    lower(&cost->seconds, strtod(line, &rest));
    double mebibytes = strtod(rest, nullptr) / 1024;
    if (mebibytes > cost->mebibytes)
        cost->mebibytes = mebibytes;
}

uint64_t first_number_printed(void)
{
    FILE *out = fopen("out", "r");
    require(out, "reading the output");
    int byte;
    while ((byte = fgetc(out)) != EOF && (byte < '0' || byte > '9'))
        continue;
    uint64_t number = 0;
    for (; byte >= '0' && byte <= '9'; byte = fgetc(out))
        number = 10 * number + (uint64_t)(byte - '0');
    fclose(out);
    return number;
}

double file_size(const char *path)
{
    struct stat status;
    require(stat(path, &status) == 0, path);
    return (double)status.st_size;
}

FILE *create(const char *path)
{
    FILE *file = fopen(path, "w");
    require(file, path);
    return file;
}

static ptrdiff_t read_stream(void *file, void *buffer, size_t size)
{
    return (ptrdiff_t)fread(buffer, 1, size, file);
}

struct bitmap load_image(const char *path)
{
    FILE *file = fopen(path, "r");
    require(file, path);
    struct reader *reader =
        reader_new(read_stream, file, (struct read_options){.value_is_chosen = true});
    struct grid grid = {};
    require(reader && reader_only_grid(reader, NO_ROLE, &grid), path);
    struct bitmap bitmap = bitmap_from_grid(&grid);
    grid_free(&grid);
    reader_free(reader);
    fclose(file);
    return bitmap;
}
