/* A check's report as JSON, and the words for it that every front end uses. */
#include "verdict.h"

#include "../contest/formats.h"
#include "escape.h"

const char *const verdict_names[] = {"AC", "WA", "RE", "TLE", "MLE", "CE"};
const char *const step_names[] = {"", "finding", "normalising", "turning", "comparing", "counting"};

bool is_near_limit(const struct report *report, double limit)
{
    return report->slowest > limit / 2;
}

const char *timing_sentence(const struct report *report)
{
    if (report->timing == IS_ENDLESS)
        return "This looks like an endless loop: slightly smaller cases end at once, or there are "
               "none.";
    if (report->timing == IS_SLOW && report->outcome.verdict == TLE)
        return "It is slow on the largest cases, not stuck: smaller ones end, and every answer "
               "that it gave was right.";
    return report->timing == IS_SLOW ? "It also ran out of time on a larger case." : nullptr;
}

static void put_text(FILE *out, const char *key, const char *text)
{
    fprintf(out, ",\"%s\":", key);
    if (text && *text)
        put_json_string(out, text);
    else
        fputs("null", out);
}

static void put_sample(FILE *out, const char *key, const struct sample *sample)
{
    struct format members = jsonl_format;
    members.end = ",\"got\":";
    fprintf(out, ",\"%s\":", key);
    if (sample->exists)
        write_puzzle(out, &sample->puzzle, sample->expected, &members);
    if (sample->exists && sample->answered)
        fprintf(out, "%lld}", sample->got);
    else
        fputs(sample->exists ? "null}" : "null", out);
}

void write_report_json(FILE *out, const struct report *report, const char *saved)
{
    static const char *const timings[] = {[IS_SLOW] = "slow", [IS_ENDLESS] = "endless"};
    const struct outcome *outcome = &report->outcome;
    const bool fails = outcome->verdict != AC;
    char hint[2 * sizeof report->seen] = "";
    if (report->advice)
        snprintf(hint, sizeof hint, "%s%s%s", report->seen, *report->seen ? " " : "",
                 report->advice);

    fprintf(out, "{\"verdict\":\"%s\",\"cases\":%zu", verdict_names[outcome->verdict],
            report->cases);
    put_sample(out, "counterexample", &report->counterexample);
    put_text(out, "hint", hint);
    put_text(out, "step", step_names[report->step]);
    put_sample(out, "nearest", &report->nearest);
    put_text(out, "cause", report->cause);
    put_text(out, "messages", fails ? outcome->messages : nullptr);
    put_text(out, "output", fails ? outcome->output : nullptr);
    put_text(out, "timing", timings[report->timing]);
    put_text(out, "saved", saved);
    if (fails && outcome->line > 0)
        fprintf(out, ",\"line\":%d", outcome->line);
    else
        fputs(",\"line\":null", out);
    fprintf(out, ",\"seconds\":%.3f,\"groups\":[", report->slowest);
    for (int group = 0, listed = 0; group < GROUPS; group++)
        if (report->groups[group].total > 0)
            fprintf(out, "%s{\"name\":\"%s\",\"run\":%zu,\"passed\":%zu}", listed++ ? "," : "",
                    group_names[group], report->groups[group].run, report->groups[group].passed);
    fputs("]}\n", out);
}
