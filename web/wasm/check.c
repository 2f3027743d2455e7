/* The judge, with the page as its way to run a case. */
#include "reply.h"

#include "contest/formats.h"
#include "show/verdict.h"

#include <stdlib.h>

/* The page calls `take_outcome` before this returns true. */
IMPORT(run) bool page_run(const char *json, enum manner manner, double seconds, bool wants_line);
IMPORT(clock) double page_clock(void);
IMPORT(progress) void page_progress(enum stage stage, size_t done, size_t total);

EXPORT(check) const char *page_check(unsigned manners, double seconds);
EXPORT(outcome_text) char *page_outcome_text(size_t field);
EXPORT(outcome_room) size_t page_outcome_room(size_t field);
EXPORT(take_outcome)
void page_take_outcome(enum verdict verdict, bool while_loading, double seconds, int line);
EXPORT(pause_room) void *page_pause_room(void);

static struct outcome latest;

static const struct {
    char *text;
    size_t size;
} fields[] = {
    {latest.value, sizeof latest.value},
    {latest.ending, sizeof latest.ending},
    {latest.output, sizeof latest.output},
    {latest.messages, sizeof latest.messages},
};

char *page_outcome_text(size_t field)
{
    return fields[field].text;
}

size_t page_outcome_room(size_t field)
{
    return fields[field].size;
}

void page_take_outcome(enum verdict verdict, bool while_loading, double seconds, int line)
{
    latest.verdict = verdict;
    latest.while_loading = while_loading;
    latest.seconds = seconds;
    latest.line = line;
}

/* Where Asyncify keeps the paused calls. It starts with the bounds of the rest. */
void *page_pause_room(void)
{
    static struct {
        char *next, *end;
        char calls[1 << 16];
    } room;
    room.next = room.calls;
    room.end = room.calls + sizeof room.calls;
    return &room;
}

static bool run(void *, const struct order *order, struct outcome *outcome)
{
    FILE *out = reply_start();
    write_puzzle(out, order->puzzle, 0, &jsonl_format);
    bool goes_on = page_run(reply_end(out), order->manner, order->seconds, order->wants_line);
    *outcome = latest;
    return goes_on;
}

static double read_clock(void *)
{
    return page_clock();
}

static void show_progress(void *, enum stage stage, size_t done, size_t total)
{
    page_progress(stage, done, total);
}

/* Empty if the page has stopped it. */
const char *page_check(unsigned manners, double seconds)
{
    static struct report report;
    struct suite suite = {};
    suite_add_standard(&suite, 0);
    const struct examiner examiner = {run, read_clock, show_progress, nullptr, manners, seconds};
    const enum judge_status status = judge(&examiner, &suite, &report);
    free(suite.cases);
    if (status == JUDGE_LACKS_MEMORY)
        abort();
    FILE *out = reply_start();
    if (status == JUDGED) {
        fputs("{\"report\":", out);
        write_report_json(out, &report, nullptr);
        reply_member(out, "timing", timing_sentence(&report));
        fputc('}', out);
    }
    return reply_end(out);
}
