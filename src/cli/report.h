/* What `check` prints. */
#ifndef REPORT_H
#define REPORT_H

#include "../run/language.h"

/* A larger case is saved to a file instead. */
enum { MAX_SHOWN_SIZE = 20 };

/* What was checked, and how. */
struct check {
    const struct language *language;
    const char *solution;
    double seconds;
    unsigned megabytes;
    const char *saved; /* the file that has the failing case, if any */
};

void report_text(const struct report *report, const struct check *check);

#endif
