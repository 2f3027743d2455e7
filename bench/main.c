#include "bench.h"

#include <getopt.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    section_fn *run;
} sections[] = {
    {"grids", bench_grids},     {"variants", bench_variants}, {"results", bench_results},
    {"scaling", bench_scaling}, {"cases", bench_cases},       {"reading", bench_reading},
    {"checks", bench_checks},   {"huge", bench_huge},
};

static char folder[] = "bench-XXXXXX";

static void remove_folder(void)
{
    static const char *const files[] = {"out", "board", "table", "cases"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        remove(files[i]);
    if (chdir("..") == 0)
        rmdir(folder);
}

int main(int argc, char **argv)
{
    static const struct option options[] = {{"only", required_argument, nullptr, 'o'},
                                            {"side", required_argument, nullptr, 'n'},
                                            {"seed", required_argument, nullptr, 's'},
                                            {}};
    struct settings settings = {.side = 4096, .seed = 1};
    const char *only = nullptr;
    for (int code; (code = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
        require(code != '?',
                "usage: jogak_bench [--only SECTIONS] [--side N] [--seed S] [IMAGE]...");
        if (code == 'o')
            only = optarg;
        else if (code == 'n')
            settings.side = strtoul(optarg, nullptr, 10);
        else
            settings.seed = strtoull(optarg, nullptr, 10);
    }
    require(settings.side >= 256, "--side must be at least 256");
    settings.images = argv + optind;
    settings.image_count = argc - optind;
    for (int i = optind; i < argc; i++) {
        char *path = realpath(argv[i], nullptr);
        require(path, argv[i]);
        argv[i] = path;
    }

    require(mkdtemp(folder) && chdir(folder) == 0, "making a folder to work in");
    atexit(remove_folder);
    /* Freed pages stay with the process, so that neither side pays for page faults. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    setvbuf(stdout, nullptr, _IOLBF, 0);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (only ? strstr(only, sections[i].name) != nullptr : sections[i].run != bench_huge)
            sections[i].run(&settings);
    return 0;
}
