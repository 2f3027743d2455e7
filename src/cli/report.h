/* What `check` prints. */
#ifndef REPORT_H
#define REPORT_H

#include "../judge/judge.h"

void report_json(const struct judgement *judgement);
void report_text(const struct judgement *judgement, const struct runner *runner);

#endif
