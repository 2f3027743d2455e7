#include "cli.h"
#include "files.h"
#include "keeper.h"
#include "progress.h"
#include "report.h"

#include "../clock.h"
#include "../run/runner.h"
#include "../run/workspace.h"
#include "../show/verdict.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HELP                                                                                       \
    "Usage: jogak check [OPTION]... SOLUTION\n"                                                    \
    "   or: jogak check [OPTION]... --command CMD\n"                                               \
    "Judge your own solution, and show the smallest input that breaks it.\n"                       \
    "SOLUTION has the contest's signature, in one of these languages:\n"                           \
    "  %s\n"                                                                                       \
    "This runs your code with your rights; it is no sandbox.\n"                                    \
    "\n"                                                                                           \
    "  --command CMD    judge a shell command instead; it reads n, the board's rows\n"             \
    "                   and the table's rows, and prints the answer last\n"                        \
    "  --tle SECONDS    the processor time for one case (default 10)\n"                            \
    "  --mle MB         the memory limit for one case (default 1024)\n"                            \
    "  --seed S         vary the random cases (default 0)\n"                                       \
    "  --cases FILE     run your own cases first, in any form that solve reads\n"                  \
    "  --save FILE      write the failing case to a new file\n"                                    \
    "  --json           print the verdict as JSON\n"                                               \
    "\n"                                                                                           \
    "Verdicts: AC accepted, WA wrong answer, RE runtime error, TLE too slow,\n"                    \
    "MLE too much memory, CE compile error.\n"

enum { COMMAND = FIRST_OWN_OPTION, TIME_LIMIT, MEMORY_LIMIT, SEED, CASES, SAVE, JSON };

struct request {
    struct check check;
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
    struct grid pair[2] = {};
    struct solver solver;
    solver_open(&solver);
    input_open(&input, path, (struct read_options){});
    while (reader_next_case(input.reader, pair)) {
        struct puzzle puzzle;
        const char *breach = puzzle_from_grids(&solver, &pair[0].view, &pair[1].view, &puzzle);
        must_fit(!solver.failed);
        if (breach)
            refuse_input(path, pair[0].start, new_text("this is not a contest case: %s", breach));
        suite_add(suite, &puzzle);
    }
    input_close(&input);
    grid_free(&pair[0]);
    grid_free(&pair[1]);
    solver_close(&solver);
}

static char *language_list(void)
{
    char *list = new_text("%s", "");
    for (const struct language *const *language = languages; *language; language++) {
        char *longer = new_text("%s%s%s %s", list, *list ? ", " : "", (*language)->title,
                                (*language)->extensions[0]);
        free(list);
        list = longer;
    }
    return list;
}

static void take_solution(struct check *check, const char *path)
{
    static const char *const advice[][2] = {
        {".swift", "jogak cannot build Swift. Give it a main that reads n and the rows and prints "
                   "the answer, "
                   "compile that with swiftc, and use --command ./PROGRAM"},
        {".md",
         "copy the solution out of its code block into a file of its own, such as solution.py"},
        {".ipynb",
         "copy the cells that define solution into a file of their own, such as solution.py"},
    };
    struct stat status;
    if (access(path, R_OK) != 0 || stat(path, &status) != 0)
        die(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(advice); i++)
        if (strcmp(extension, advice[i][0]) == 0)
            die(EXIT_BAD_INPUT, "%s: %s", path, advice[i][1]);
    check->solution = path;
    check->language = language_of(path);
    if (!check->language || !S_ISREG(status.st_mode))
        die(EXIT_BAD_INPUT, "%s is none of these: %s; for another language use --command", path,
            language_list());
}

static void parse(int argc, char **argv, struct request *request)
{
    static const struct option options[] = {
        {"command", required_argument, nullptr, COMMAND},
        {"tle", required_argument, nullptr, TIME_LIMIT},
        {"mle", required_argument, nullptr, MEMORY_LIMIT},
        {"seed", required_argument, nullptr, SEED},
        {"cases", required_argument, nullptr, CASES},
        {"save", required_argument, nullptr, SAVE},
        {"json", no_argument, nullptr, JSON},
        COMMON_OPTIONS,
    };
    struct check *check = &request->check;
    char *list = language_list();
    char *help = new_text(HELP, list);
    for (int code; (code = next_option(argc, argv, options, help)) != -1;) {
        if (code == COMMAND)
            check->solution = optarg;
        else if (code == TIME_LIMIT)
            check->seconds = seconds_value();
        else if (code == MEMORY_LIMIT)
            check->megabytes = (unsigned)whole_value("--mle", 16, 1 << 20);
        else if (code == SEED)
            request->seed = whole_value("--seed", 0, UINT64_MAX);
        else if (code == CASES)
            add_cases(&request->suite, optarg);
        else if (code == SAVE)
            request->save = optarg;
        else
            request->json = true;
    }
    free(help);
    free(list);
    if (argc - optind != !check->solution)
        die(EXIT_BAD_INPUT, "check takes one solution file, or --command; see --help");
    if (!check->solution)
        take_solution(check, argv[optind]);
    if (request->save)
        refuse_to_overwrite(request->save);
}

static bool run_order(void *runner, const struct order *order, struct outcome *outcome)
{
    return runner_run(runner, order, outcome);
}

static double read_clock(void *)
{
    return seconds_now();
}

static void show_progress(void *, enum stage stage, size_t done, size_t total)
{
    if (stage == RUNNING_CASES)
        progress_show("case %zu of %zu", done + 1, total);
    else if (stage == SHRINKING)
        progress_show("found a failure; shrinking it, now %zu x %zu", done, done);
    else
        progress_show("found a failure; looking for its cause");
}

/* A solution that has never passed a case may be the victim of its toolchain. */
static bool needs_witness(const struct report *report)
{
    bool has_passed = report->outcome.verdict == WA;
    for (int group = 0; group < GROUPS; group++)
        has_passed |= report->groups[group].passed > 0;
    return !has_passed;
}

static void examine(const struct request *request, struct report *report)
{
    const struct check *check = &request->check;
    sigset_t watched;
    fork_from_keeper(&watched);
    struct runner *runner = new_array(1, sizeof *runner);
    runner->language = check->language;
    runner->solution = check->solution;
    runner->megabytes = check->megabytes;
    const struct examiner examiner = {
        run_order, read_clock, show_progress, runner, runner_manners(runner), check->seconds};
    enum judge_status status = runner_open(runner, &watched)
                                   ? judge(&examiner, &request->suite, report)
                                   : JUDGE_WAS_STOPPED;
    if (status == JUDGED && needs_witness(report) && !runner_is_sound(runner))
        status = JUDGE_WAS_STOPPED;
    runner_close(runner);
    progress_clear();
    if (runner->child.interrupt)
        end_by_signal(runner->child.interrupt);
    sigprocmask(SIG_UNBLOCK, &watched, nullptr);

    must_fit(status != JUDGE_LACKS_MEMORY);
    if (status != JUDGED) {
        put_safely(stderr, runner->details, strlen(runner->details), true);
        die(EXIT_MACHINE, "%s", runner->trouble);
    }
    free(runner);
}

static char *new_case_file(void)
{
    char *path = new_text("%s/jogak-case-XXXXXX.jsonl", temporary_folder());
    int file = mkstemps(path, strlen(".jsonl"));
    if (file < 0)
        die(EXIT_MACHINE, "cannot write %s: %s", path, strerror(errno));
    close(file);
    return path;
}

int check_command(int argc, char **argv)
{
    struct request request = {
        .check = {.language = &any_command, .seconds = 10, .megabytes = 1024}};
    parse(argc, argv, &request);
    suite_add_standard(&request.suite, request.seed);
    struct report report;
    examine(&request, &report);
    free(request.suite.cases);

    const struct sample *failure = &report.counterexample;
    char *own_file = failure->exists && !request.save && failure->puzzle.size > MAX_SHOWN_SIZE
                         ? new_case_file()
                         : nullptr;
    request.check.saved = !failure->exists ? nullptr : own_file ? own_file : request.save;
    if (request.check.saved) {
        struct output output;
        output_open(&output, request.check.saved);
        write_puzzle(output.file, &failure->puzzle, failure->expected, &jsonl_format);
        output_close(&output);
    }

    /* The verdict is the exit code, whether or not anyone reads the report. */
    signal(SIGPIPE, SIG_IGN);
    if (request.json)
        write_report_json(stdout, &report, request.check.saved);
    else
        report_text(&report, &request.check);
    if (request.save && failure->exists)
        say("saved the case as %s", request.save);
    free(own_file);
    return report.outcome.verdict == AC ? EXIT_DONE : EXIT_FAULT_FOUND;
}
