#include "cli.h"
#include "files.h"
#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char help[] =
    "Usage: jogak check [OPTION]... SOLUTION\n"
    "   or: jogak check [OPTION]... --command CMD\n"
    "Judge your own solution, and show the smallest input that breaks it.\n"
    "SOLUTION is a .c, .cpp, .java, .py or .js file with the contest's signature.\n"
    "This runs your code with your rights; it is no sandbox.\n"
    "\n"
    "  --command CMD    judge a shell command instead; it reads n, the board's rows\n"
    "                   and the table's rows, and prints the answer last\n"
    "  --tle SECONDS    the time limit for one case (default 10)\n"
    "  --mle MB         the memory limit for one case (default 1024)\n"
    "  --seed S         vary the random cases (default 0)\n"
    "  --cases FILE     run your own cases first, in any form that solve reads\n"
    "  --save FILE      write the failing case to a new file\n"
    "  --json           print the verdict as JSON\n"
    "\n"
    "Verdicts: AC accepted, WA wrong answer, RE runtime error, TLE too slow,\n"
    "MLE too much memory, CE compile error.\n";

enum { COMMAND = FIRST_OWN_OPTION, TIME_LIMIT, MEMORY_LIMIT, SEED, CASES, SAVE, JSON };

struct request {
    struct runner runner;
    struct suite suite;
    uint64_t seed;
    const char *save;
    bool json;
};

static double seconds_value(void)
{
    char *end;
    double seconds = strtod(optarg, &end);
    if (*end || !(seconds > 0 && seconds <= 1e6))
        die(EXIT_BAD_INPUT, "--tle takes a number of seconds above 0, not '%s'", optarg);
    return seconds;
}

/* A solution need not cope with what the contest never gives it, so such cases are refused. */
static void add_cases(struct suite *suite, const char *path)
{
    struct input input;
    struct grid pair[2] = {0};
    jogak_context *context = new_context((jogak_options){0});
    input_open(&input, path, (struct read_options){0});
    while (reader_next_case(input.reader, pair)) {
        struct puzzle puzzle;
        const char *breach = puzzle_from_grids(context, &pair[0].view, &pair[1].view, &puzzle);
        if (breach)
            refuse_input(path, pair[0].start, new_text("this is not a contest case: %s", breach));
        suite_add(suite, &puzzle);
    }
    input_close(&input);
    grid_free(&pair[0]);
    grid_free(&pair[1]);
    jogak_destroy(context);
}

static void take_solution(struct runner *runner, const char *path)
{
    struct stat status;
    if (access(path, R_OK) != 0 || stat(path, &status) != 0)
        die(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    runner->solution = path;
    runner->language = language_of(path);
    if (!runner->language || !S_ISREG(status.st_mode))
        die(EXIT_BAD_INPUT,
            "%s is not a .c, .cpp, .java, .py or .js file; for another language use --command",
            path);
}

static void parse(int argc, char **argv, struct request *request)
{
    static const struct option options[] = {
        {"command", required_argument, NULL, COMMAND},
        {"tle", required_argument, NULL, TIME_LIMIT},
        {"mle", required_argument, NULL, MEMORY_LIMIT},
        {"seed", required_argument, NULL, SEED},
        {"cases", required_argument, NULL, CASES},
        {"save", required_argument, NULL, SAVE},
        {"json", no_argument, NULL, JSON},
        COMMON_OPTIONS,
    };
    struct runner *runner = &request->runner;
    for (int code; (code = next_option(argc, argv, options, help)) != -1;) {
        if (code == COMMAND)
            runner->solution = optarg;
        else if (code == TIME_LIMIT)
            runner->seconds = seconds_value();
        else if (code == MEMORY_LIMIT)
            runner->megabytes = (unsigned)whole_value("--mle", 16, 1 << 20);
        else if (code == SEED)
            request->seed = whole_value("--seed", 0, UINT64_MAX);
        else if (code == CASES)
            add_cases(&request->suite, optarg);
        else if (code == SAVE)
            request->save = optarg;
        else
            request->json = true;
    }
    if (argc - optind != !runner->solution)
        die(EXIT_BAD_INPUT, "check takes one solution file, or --command; see --help");
    if (!runner->solution)
        take_solution(runner, argv[optind]);
    if (request->save)
        refuse_to_overwrite(request->save);
}

int check_command(int argc, char **argv)
{
    struct request request = {
        .runner = {.language = &any_command, .seconds = 10, .megabytes = 1024}};
    parse(argc, argv, &request);
    suite_add_standard(&request.suite, request.seed);
    struct judgement judgement;
    judge(&request.runner, &request.suite, &judgement);
    free(request.suite.cases);

    if (request.json)
        report_json(&judgement);
    else
        report_text(&judgement, &request.runner);
    if (request.save && judgement.has_counterexample) {
        struct output output;
        output_open(&output, request.save);
        write_puzzle(output.file, &judgement.counterexample, judgement.outcome.expected, JSONL);
        output_close(&output);
        say("saved the case as %s", request.save);
    }
    return judgement.outcome.verdict == AC ? EXIT_DONE : EXIT_FAULT_FOUND;
}
