/* What a compiler's or a runtime's messages say, in plain words. */
#ifndef CAUSES_H
#define CAUSES_H

#include "judge.h"

bool is_stack_overflow(const char *messages);

/* The first of a file's `lines` that the messages name as NAME:12 or "NAME", line 12; or 0. */
int line_named(const char *messages, const char *name, int lines);

/* Fills in the report's cause, from its outcome. */
void describe_cause(struct report *report, bool own_call_fails);

#endif
