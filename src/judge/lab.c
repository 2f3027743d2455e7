#include "lab.h"

#include <stdarg.h>
#include <stdio.h>

bool lab_passes(struct lab *lab, const struct puzzle *puzzle)
{
    struct trial *trial = lab->trial;
    lab->ran_out |= trial_is_over(trial);
    if (lab->ran_out)
        return false;
    trial_show(trial, EXPERIMENTING, 0, 0);
    double seconds =
        trial->report->outcome.verdict == TLE ? 0.25 : 1 + 4 * trial->report->outcome.seconds;
    if (trial_run(trial, puzzle, MIN(seconds, trial->examiner->seconds)) != AC)
        return false;
    lab->passed = trial->sample;
    return true;
}

bool lab_draft_passes(struct lab *lab)
{
    struct puzzle puzzle;
    return lab->draft.size <= CONTEST_MAX_SIZE && puzzle_from_parts(&lab->draft, false, &puzzle) &&
           puzzle_is_valid(&lab->trial->solver, &puzzle) && lab_passes(lab, &puzzle);
}

bool lab_pair_passes(struct lab *lab, struct part hole, struct part piece)
{
    struct parts *draft = &lab->draft;
    draft->size =
        MIN(MAX(MAX(reach_of(hole), reach_of(piece)) + 1, CONTEST_MIN_SIZE), CONTEST_MAX_SIZE);
    draft->counts[JOGAK_HOLES] = draft->counts[JOGAK_PIECES] = 1;
    draft->items[JOGAK_HOLES][0] = hole;
    draft->items[JOGAK_PIECES][0] = piece;
    return lab_draft_passes(lab);
}

bool lab_conclude(struct lab *lab, enum step step, const char *advice, const char *seen, ...)
{
    struct report *report = lab->trial->report;
    if (lab->ran_out)
        return true;
    va_list arguments;
    va_start(arguments, seen);
    vsnprintf(report->seen, sizeof report->seen, seen, arguments);
    va_end(arguments);
    report->advice = advice;
    report->step = step;
    report->nearest = lab->passed;
    return true;
}
