#include "report.h"

#include "../show/show.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_DRAWN_SIZE = 20 };

static const struct {
    const char *code, *meaning;
} verdicts[] = {
    [AC] = {"AC", "accepted"},
    [WA] = {"WA", "wrong answer"},
    [RE] = {"RE", "runtime error"},
    [TLE] = {"TLE", "time limit exceeded"},
    [MLE] = {"MLE", "memory limit exceeded"},
    [CE] = {"CE", "compile error"},
};

static void put_member(const char *key, const char *text)
{
    printf(",\"%s\":", key);
    if (text && *text)
        put_json_string(stdout, text);
    else
        fputs("null", stdout);
}

void report_json(const struct judgement *judgement)
{
    const struct outcome *outcome = &judgement->outcome;
    printf("{\"verdict\":\"%s\",\"cases\":%zu,\"counterexample\":", verdicts[outcome->verdict].code,
           judgement->cases);
    if (judgement->has_counterexample) {
        putchar('{');
        write_puzzle_members(stdout, &judgement->counterexample, outcome->expected);
        if (outcome->answered)
            printf(",\"got\":%lld}", outcome->got);
        else
            fputs(",\"got\":null}", stdout);
    } else {
        fputs("null", stdout);
    }
    put_member("hint", judgement->hint);
    put_member("cause", outcome->cause);
    put_member("messages", outcome->verdict == AC ? NULL : outcome->messages);
    puts("}");
}

static void put_messages(const char *text)
{
    size_t length = strlen(text);
    if (length == 0)
        return;
    putchar('\n');
    put_safely(stdout, text, length, true);
    if (text[length - 1] != '\n')
        putchar('\n');
}

static void put_failure(const struct judgement *judgement, const struct runner *runner)
{
    const struct outcome *outcome = &judgement->outcome;
    int size = judgement->counterexample.size;
    printf(" on case %zu (%d x %d)", judgement->cases, judgement->first_size,
           judgement->first_size);
    if (size < judgement->first_size)
        printf(", shrunk to %d x %d", size, size);
    printf("\n\n  expected  %" PRIu64 "\n  got       ", outcome->expected);
    if (outcome->answered)
        printf("%lld", outcome->got);
    else if (outcome->verdict == TLE)
        printf("no answer within %g s", runner->seconds);
    else if (outcome->verdict == MLE)
        printf("no answer within %u MB", runner->megabytes);
    else
        printf("no answer%s", *outcome->cause ? ": " : "");
    put_safely(stdout, outcome->cause, strlen(outcome->cause), false);
    putchar('\n');

    if (judgement->hint)
        printf("\nLikely mistake: %s.\n", judgement->hint);
    if (judgement->only_slow)
        puts("\nEvery answer so far was right. The solution is slow on the largest cases, not "
             "wrong.");
    else if (outcome->verdict == TLE && size > MAX_DRAWN_SIZE)
        puts("\nEvery answer so far was right. It may only be slow; try a higher --tle.");
    if (!outcome->answered)
        put_messages(outcome->messages);
}

static void put_drawing(const struct puzzle *puzzle)
{
    jogak_grid board = puzzle_grid(puzzle, JOGAK_HOLES);
    jogak_grid table = puzzle_grid(puzzle, JOGAK_PIECES);
    struct scene *scene = scene_new((jogak_options){0}, &board, &table);
    struct terminal terminal = standard_terminal();
    puts("\nHow the expected answer comes about:\n");
    write_explanation(&terminal, scene);
    scene_free(scene);
}

static void put_replay(const struct judgement *judgement, const struct runner *runner)
{
    fputs("\nTo replay it:\necho '{", stdout);
    write_puzzle_members(stdout, &judgement->counterexample, judgement->outcome.expected);
    printf("}' | jogak check --cases - --tle %g --mle %u ", runner->seconds, runner->megabytes);
    if (runner->language == &any_command)
        fputs("--command ", stdout);
    else if (*runner->solution == '-')
        fputs("-- ", stdout);
    put_shell_word(stdout, runner->solution);
    putchar('\n');
}

void report_text(const struct judgement *judgement, const struct runner *runner)
{
    const struct outcome *outcome = &judgement->outcome;
    const struct puzzle *puzzle = &judgement->counterexample;
    printf("%s: %s", verdicts[outcome->verdict].code, verdicts[outcome->verdict].meaning);
    if (outcome->verdict == AC) {
        printf(", all %zu cases passed\n", judgement->cases);
        return;
    }
    if (outcome->verdict == CE) {
        putchar('\n');
        put_messages(outcome->messages);
        return;
    }

    put_failure(judgement, runner);
    if (puzzle->size > MAX_DRAWN_SIZE) {
        puts("\nThe case is too large to show here. Run this check again with --save FILE to keep "
             "it;\n"
             "then 'jogak solve --explain FILE' draws it, and --cases FILE replays it.");
        return;
    }
    put_drawing(puzzle);
    printf("\nThe case, %s:\n", runner->language == &any_command ? "as input" : "as code");
    write_puzzle(stdout, puzzle, outcome->expected, runner->language->format);
    puts("\nIn the contest's form (game_board, table, result):");
    write_puzzle(stdout, puzzle, outcome->expected, CONTEST);
    put_replay(judgement, runner);
}
