#include "cli.h"
#include "files.h"
#include "progress.h"

#include "../contest/random.h"
#include "../run/language.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HELP                                                                                       \
    "Usage: jogak gen [OPTION]...\n"                                                               \
    "Make valid contest cases with their answers. The same options give the same bytes.\n"         \
    "\n"                                                                                           \
    "  --size N         grids of N x N, from 3 to 50 (default: a size for each case)\n"            \
    "  --count K        how many cases (default 1)\n"                                              \
    "  --seed S         which cases (default 0)\n"                                                 \
    "  --format FORM    jsonl by default; plain is what 'check --command' feeds a program\n"       \
    "      %s\n"                                                                                   \
    "  --out-dir DIR    write DIR/case-001.in and .out, and so on, never overwriting;\n"           \
    "                   the format is then plain unless you give one\n"

enum { MAX_FORMATS = 32 };
enum { SIZE = FIRST_OWN_OPTION, COUNT, SEED, FORMAT, OUT_DIR };

struct request {
    int size;
    uint64_t count, seed;
    const struct format *format;
    const char *folder;
};

static char *case_path(const struct request *request, uint64_t index, const char *extension)
{
    return new_text("%s/case-%03" PRIu64 ".%s", request->folder, index + 1, extension);
}

/* Every name is tried first, so that a clash leaves the folder as it was. */
static void prepare_folder(const struct request *request)
{
    if (mkdir(request->folder, 0777) != 0 && errno != EEXIST)
        die(EXIT_MACHINE, "cannot make %s: %s", request->folder, strerror(errno));
    for (uint64_t i = 0; i < 2 * request->count; i++) {
        char *path = case_path(request, i / 2, i % 2 ? "out" : "in");
        refuse_to_overwrite(path);
        free(path);
    }
}

static void save_case(const struct request *request, uint64_t index, const struct puzzle *puzzle,
                      uint64_t expected)
{
    for (int is_answer = 0; is_answer < 2; is_answer++) {
        char *path = case_path(request, index, is_answer ? "out" : "in");
        struct output output;
        output_open(&output, path);
        if (is_answer)
            fprintf(output.file, "%" PRIu64 "\n", expected);
        else
            write_puzzle(output.file, puzzle, expected, request->format);
        output_close(&output);
        free(path);
    }
}

static struct request parse(int argc, char **argv)
{
    static const struct option options[] = {
        {"size", required_argument, nullptr, SIZE},
        {"count", required_argument, nullptr, COUNT},
        {"seed", required_argument, nullptr, SEED},
        {"format", required_argument, nullptr, FORMAT},
        {"out-dir", required_argument, nullptr, OUT_DIR},
        COMMON_OPTIONS,
    };
    struct request request = {.count = 1};
    const struct format *formats[MAX_FORMATS] = {&jsonl_format, &contest_format, &plain_format};
    const char *names[MAX_FORMATS];
    size_t count = 0;
    for (const struct language *const *language = languages; formats[count] || *language; count++) {
        formats[count] = formats[count] ? formats[count] : &(*language++)->format;
        names[count] = formats[count]->name;
    }
    char *choices = list_choices(names, count);
    char *help = new_text(HELP, choices);
    for (int code; (code = next_option(argc, argv, options, help)) != -1;) {
        if (code == SIZE)
            request.size = (int)whole_value("--size", CONTEST_MIN_SIZE, CONTEST_MAX_SIZE);
        else if (code == COUNT)
            request.count = whole_value("--count", 0, INT64_MAX);
        else if (code == SEED)
            request.seed = whole_value("--seed", 0, UINT64_MAX);
        else if (code == FORMAT)
            request.format = formats[named_value("--format", names, count)];
        else
            request.folder = optarg;
    }
    free(help);
    free(choices);
    if (optind < argc)
        die(EXIT_BAD_INPUT, "gen takes no file, but was given '%s'", argv[optind]);
    if (!request.format)
        request.format = request.folder ? &plain_format : &jsonl_format;
    return request;
}

int gen_command(int argc, char **argv)
{
    struct request request = parse(argc, argv);
    if (request.folder)
        prepare_folder(&request);
    bool shows_progress = request.folder || !isatty(STDOUT_FILENO);
    struct solver solver;
    solver_open(&solver);
    for (uint64_t i = 0; i < request.count; i++) {
        int any_size =
            CONTEST_MIN_SIZE + roll(&request.seed, CONTEST_MAX_SIZE - CONTEST_MIN_SIZE + 1);
        struct puzzle puzzle = random_puzzle(request.size ? request.size : any_size, &request.seed);
        uint64_t expected = puzzle_answer(&solver, &puzzle);
        must_fit(!solver.failed);
        if (request.folder)
            save_case(&request, i, &puzzle, expected);
        else
            write_puzzle(stdout, &puzzle, expected, request.format);
        check_output();
        if (shows_progress)
            progress_show("case %" PRIu64 " of %" PRIu64, i + 1, request.count);
    }
    solver_close(&solver);
    return EXIT_DONE;
}
