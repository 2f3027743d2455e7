#include "report.h"

#include "fatal.h"
#include "terminal.h"

#include "../show/scene.h"
#include "../show/verdict.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const meanings[] = {
    [AC] = "accepted",
    [WA] = "wrong answer",
    [RE] = "runtime error",
    [TLE] = "time limit exceeded",
    [MLE] = "memory limit exceeded",
    [CE] = "compile error",
};

static void put_block(const char *heading, const char *text)
{
    size_t length = strlen(text);
    if (length == 0)
        return;
    printf("\n%s", heading);
    put_safely(stdout, text, length, true);
    if (text[length - 1] != '\n')
        putchar('\n');
}

static void put_source_line(const struct report *report, const char *path)
{
    FILE *file = report->outcome.line > 0 ? fopen(path, "re") : nullptr;
    if (!file)
        return;
    char *line = nullptr;
    size_t capacity = 0;
    for (int number = 0; number < report->outcome.line && getline(&line, &capacity, file) > 0;)
        number++;
    const char *code = line ? line + strspn(line, " \t") : "";
    printf("\n%s line %d:\n    ",
           report->outcome.verdict == TLE ? "When it was stopped, it was at" : "At",
           report->outcome.line);
    put_safely(stdout, code, MIN(strcspn(code, "\r\n"), 200), false);
    putchar('\n');
    free(line);
    fclose(file);
}

static void put_cause(const struct report *report, const struct check *check)
{
    const enum verdict verdict = report->outcome.verdict;
    if (verdict == TLE)
        printf("no answer within %g s", check->seconds);
    else if (verdict == MLE)
        printf("no answer within %u MB", check->megabytes);
    else
        printf("no answer");
    fputs(*report->cause ? ": " : "", stdout);
    put_safely(stdout, report->cause, strlen(report->cause), false);
}

static void put_hint(const struct terminal *terminal, const struct report *report)
{
    if (!report->advice)
        return;
    printf("\nHint%s%s%s:\n", report->step ? " (" : "", step_names[report->step],
           report->step ? ")" : "");
    if (*report->seen)
        paragraph(terminal, 2, "%s", report->seen);
    paragraph(terminal, 2, "%s", report->advice);
}

static void put_finding(const struct terminal *terminal, const struct report *report,
                        const struct check *check)
{
    const struct sample *failure = &report->counterexample;
    printf(" on case %zu (%d x %d)", report->cases, report->first_size, report->first_size);
    if (failure->puzzle.size < report->first_size)
        printf(", shrunk to %d x %d", failure->puzzle.size, failure->puzzle.size);
    printf("\n\n  expected  %" PRIu64 "\n  got       ", failure->expected);
    if (failure->answered)
        printf("%lld%s%s", failure->got, *report->cause ? ": " : "", report->cause);
    else
        put_cause(report, check);
    putchar('\n');
    put_source_line(report, check->solution);

    const char *timing = timing_sentence(report);
    if (timing) {
        putchar('\n');
        paragraph(terminal, 0, "%s", timing);
    }
    put_hint(terminal, report);
}

static void draw_sample(struct sheet *sheet, const struct sample *sample, const char *verb)
{
    const int size = sample->puzzle.size;
    const int width = MAX(2 * size, 6) + 2;
    sheet_card(sheet, MAX(2 * width, 28));
    if (sample->answered && (uint64_t)sample->got != sample->expected)
        sheet_print(sheet, 0, 0, "%s: %lld instead of %" PRIu64, verb, sample->got,
                    sample->expected);
    else
        sheet_print(sheet, 0, 0, "%s: the answer is %" PRIu64, verb, sample->expected);
    for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        sheet_put(sheet, 1, (int)kind * width, PLAIN, kind == JOGAK_HOLES ? "holes" : "pieces");
        for (int cell = 0; cell < size * size; cell++)
            sheet_put(sheet, 2 + cell / size, (int)kind * width + 2 * (cell % size), PLAIN,
                      puzzle_has(&sample->puzzle, kind, cell / size, cell % size) ? "#" : ".");
    }
}

static void put_drawings(const struct terminal *terminal, const struct report *report)
{
    struct sheet sheet;
    sheet_start(&sheet, terminal);
    putchar('\n');
    sheet.terminal.width = MAX(terminal->width, 4 * MAX_SHOWN_SIZE + 8);
    draw_sample(&sheet, &report->counterexample, "Fails");
    if (report->nearest.exists && report->nearest.puzzle.size <= MAX_SHOWN_SIZE)
        draw_sample(&sheet, &report->nearest, "Passes");
    sheet_flush(&sheet);
}

static void put_groups(const struct report *report)
{
    puts("Cases passed:");
    for (int group = 0; group < GROUPS; group++) {
        size_t skipped = report->groups[group].total - report->groups[group].run;
        if (report->groups[group].total == 0)
            continue;
        printf("  %-17s", group_names[group]);
        if (report->groups[group].run > 0)
            printf(" %2zu of %2zu", report->groups[group].passed, report->groups[group].run);
        if (skipped > 0)
            printf(" (%zu not run)", skipped);
        putchar('\n');
    }
}

/* With one hole and one piece, the drawing says it all. */
static void put_explanation(const struct terminal *terminal, const struct puzzle *puzzle)
{
    jogak_grid board = puzzle_grid(puzzle, JOGAK_HOLES);
    jogak_grid table = puzzle_grid(puzzle, JOGAK_PIECES);
    struct scene *scene = must_have(scene_new((jogak_options){}, &board, &table));
    if (scene->summary.holes + scene->summary.pieces > 2) {
        puts("\nHow the expected answer comes about:\n");
        must_fit(write_explanation(terminal, scene));
    }
    scene_free(scene);
}

static void put_replay(const struct sample *failure, const struct check *check)
{
    struct format line = jsonl_format;
    line.end = "}' | jogak check --cases -";
    fputs("\nTo replay it:\n", stdout);
    if (failure->puzzle.size > MAX_SHOWN_SIZE) {
        fputs("jogak check --cases ", stdout);
        put_shell_word(stdout, check->saved);
    } else {
        fputs("echo '", stdout);
        write_puzzle(stdout, &failure->puzzle, failure->expected, &line);
    }
    printf(" --tle %g --mle %u ", check->seconds, check->megabytes);
    if (check->language == &any_command)
        fputs("--command ", stdout);
    else if (*check->solution == '-')
        fputs("-- ", stdout);
    put_shell_word(stdout, check->solution);
    putchar('\n');
}

static void put_failure(const struct terminal *terminal, const struct report *report,
                        const struct check *check)
{
    const struct sample *failure = &report->counterexample;
    const bool is_shown = failure->puzzle.size <= MAX_SHOWN_SIZE;
    put_finding(terminal, report, check);
    put_block(failure->answered ? "On standard error it printed:\n" : "", report->outcome.messages);
    put_block("It printed:\n", report->outcome.output);
    if (is_shown) {
        put_drawings(terminal, report);
        puts(check->language == &any_command ? "The case, as input:"
                                             : "The case, as code that runs it:");
        write_puzzle(stdout, &failure->puzzle, failure->expected,
                     check->language->call ? &check->language->format : &plain_format);
        write_call(stdout, check->language, (size_t)failure->puzzle.size);
        puts("\nIn the contest's form (game_board, table, result):");
        write_puzzle(stdout, &failure->puzzle, failure->expected, &contest_format);
    } else {
        fputs("\nThe case is too large to show here. 'jogak solve --explain' draws it from ",
              stdout);
        put_shell_word(stdout, check->saved);
        putchar('\n');
    }
    putchar('\n');
    put_groups(report);
    if (is_shown && failure->answered && report->outcome.verdict == WA)
        put_explanation(terminal, &failure->puzzle);
    put_replay(failure, check);
}

void report_text(const struct report *report, const struct check *check)
{
    const struct outcome *outcome = &report->outcome;
    const struct terminal terminal = standard_terminal();
    printf("%s: %s", verdict_names[outcome->verdict], meanings[outcome->verdict]);
    if (outcome->verdict == AC) {
        printf(", all %zu cases passed\nThe slowest took %.3f s of the %g allowed.\n",
               report->cases, report->slowest, check->seconds);
        if (is_near_limit(report, check->seconds))
            puts("That is near the limit, so a slower machine may not accept it.");
    } else if (report->counterexample.exists) {
        put_failure(&terminal, report, check);
    } else {
        putchar('\n');
        put_block("", report->cause);
        if (outcome->verdict != CE)
            put_source_line(report, check->solution);
        put_hint(&terminal, report);
        put_block("", outcome->messages);
        put_block("It printed:\n", outcome->output);
    }
}
