#ifndef VERDICT_H
#define VERDICT_H

#include "../judge/judge.h"

#include <stdio.h>

extern const char *const verdict_names[];
extern const char *const step_names[];

bool is_near_limit(const struct report *report, double limit);

/* Null unless it ran out of time. */
const char *timing_sentence(const struct report *report);

/* `saved` names the file that has the counterexample, or is null. */
void write_report_json(FILE *out, const struct report *report, const char *saved);

#endif
