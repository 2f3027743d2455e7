#include "causes.h"
#include "mistakes.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* After a failure the other cases still run, for this long, to show how far it reaches. */
enum { SURVEY_SECONDS = 2, SLOW_SURVEY_SECONDS = 10, SMALL_SIZE = 6 };

/* Speed is measured without checks. But these cases have the most regions, and so find arrays that
 * are too short: if one is quick, it is run with checks too. */
static enum verdict run_speed_case(struct trial *trial, const struct puzzle *puzzle, double seconds)
{
    const struct order order = {puzzle, AS_SUBMITTED, seconds, false};
    const uint64_t expected = puzzle_answer(&trial->solver, puzzle);
    const enum verdict verdict = trial_order(trial, order, expected);
    trial->report->slowest = MAX(trial->report->slowest, trial->outcome.seconds);
    if (verdict == TLE || verdict == MLE || (verdict == AC && trial->outcome.seconds > 0.05))
        return verdict;
    const enum verdict checked = trial_run(trial, puzzle, seconds);
    return checked != AC || verdict == AC ? checked : trial_order(trial, order, expected);
}

static enum verdict run_case(struct trial *trial, const struct suite_case *item, double seconds)
{
    trial_show(trial, RUNNING_CASES, (size_t)(item - trial->suite->cases), trial->suite->count);
    if (item->group == SPEED_CASES && trial_has(trial, WITH_CHECKS))
        return run_speed_case(trial, &item->puzzle, seconds);
    const enum verdict verdict = trial_run(trial, &item->puzzle, seconds);
    if (trial->manner == AS_SUBMITTED)
        trial->report->slowest = MAX(trial->report->slowest, trial->outcome.seconds);
    return verdict;
}

static void count(struct trial *trial, const struct suite_case *item, enum verdict verdict)
{
    trial->report->groups[item->group].run++;
    trial->report->groups[item->group].passed += verdict == AC;
}

static void note_failure(struct trial *trial, const struct suite_case *item)
{
    trial_keep(trial);
    trial->report->cases = (size_t)(item - trial->suite->cases) + 1;
    trial->report->first_size = item->puzzle.size;
}

/* False at a failure. A small case that takes a second is looked into before its time is up. */
static bool judge_case(struct trial *trial, const struct suite_case *item, bool *is_patient)
{
    struct report *report = trial->report;
    const double limit = trial->examiner->seconds;
    const double seconds = *is_patient || item->puzzle.size > SMALL_SIZE ? limit : MIN(limit, 1);
    enum verdict verdict = run_case(trial, item, seconds);
    note_failure(trial, item);
    const struct outcome first = trial->outcome;
    const struct sample sample = trial->sample;
    if (verdict == TLE && !first.while_loading && never_ends(trial)) {
        report->timing = IS_ENDLESS;
    } else if (verdict == TLE && seconds < limit) {
        *is_patient = true;
        verdict = run_case(trial, item, limit);
        note_failure(trial, item);
    } else if (verdict == TLE) {
        report->outcome = first;
        report->counterexample = sample;
    }
    if (verdict == TLE && report->timing != IS_ENDLESS)
        report->timing = IS_SLOW;
    count(trial, item, verdict);
    return verdict == AC;
}

/* A slow solution gets only the smaller cases, and a wrong answer there is the better finding. */
static void survey(struct trial *trial)
{
    struct report *report = trial->report;
    const bool is_slow = report->timing == IS_SLOW;
    const struct suite_case *rest = trial->suite->cases + report->cases;
    const struct suite_case *end = trial->suite->cases + trial->suite->count;
    const double seconds = MIN(trial->examiner->seconds, report->timing == IS_ENDLESS ? 0.25 : 2);
    trial_allow(trial, is_slow                        ? SLOW_SURVEY_SECONDS
                       : report->timing == IS_ENDLESS ? 1
                                                      : SURVEY_SECONDS);
    for (int size = CONTEST_MIN_SIZE; size <= CONTEST_MAX_SIZE; size++) {
        for (const struct suite_case *item = rest; item < end && !trial_is_over(trial); item++) {
            if (item->puzzle.size != size)
                continue;
            enum verdict verdict = run_case(trial, item, seconds);
            if (verdict == TLE && report->timing != IS_ENDLESS)
                return;
            count(trial, item, verdict);
            if (is_slow && verdict != AC && report->outcome.verdict == TLE)
                note_failure(trial, item);
        }
    }
}

/* Once more, for the line. Only a run with checks can say where compiled code is. */
static void find_line(struct trial *trial)
{
    struct report *report = trial->report;
    const struct sample *failure = &report->counterexample;
    const enum verdict verdict = report->outcome.verdict;
    if (report->outcome.line > 0 || (verdict != RE && verdict != TLE))
        return;
    struct order order = {&failure->puzzle,
                          trial_has(trial, WITH_CHECKS) ? WITH_CHECKS : AS_SUBMITTED,
                          MIN(trial->examiner->seconds, verdict == TLE ? 0.5 : 5), true};
    if (trial_order(trial, order, failure->expected) != verdict)
        return;
    if (verdict == RE)
        report->outcome = trial->outcome;
    report->outcome.line = trial->outcome.line;
}

/* Starts a new report. False at the first failure. */
static bool run_suite(struct trial *trial)
{
    const struct suite *suite = trial->suite;
    struct report *report = trial->report;
    memset(report, 0, sizeof *report);
    for (size_t i = 0; i < suite->count; i++)
        report->groups[suite->cases[i].group].total++;

    bool passes = true;
    bool is_patient = false;
    for (size_t i = 0; i < suite->count && passes; i++)
        passes = judge_case(trial, &suite->cases[i], &is_patient);
    report->counterexample.exists = !passes;
    return passes;
}

static bool has_case(const struct report *report)
{
    return report->outcome.verdict != CE && !report->outcome.while_loading;
}

static void study_case(struct trial *trial)
{
    survey(trial);
    if (trial->report->outcome.verdict != TLE)
        shrink_failure(trial);
    find_line(trial);
    describe_cause(trial->report, trial->skips_own_calls);
    diagnose(trial);
}

static bool loads_without_own_calls(struct trial *trial)
{
    if (trial->report->outcome.verdict == CE || !trial_has(trial, WITHOUT_OWN_CALLS))
        return false;
    const struct sample *failure = &trial->report->counterexample;
    struct order order = {&failure->puzzle, WITHOUT_OWN_CALLS, MIN(trial->examiner->seconds, 1),
                          false};
    trial_order(trial, order, failure->expected);
    return !trial->outcome.while_loading;
}

/* What made the file's own call fail will often fail a case too, which can then be studied. */
static void study_own_call(struct trial *trial)
{
    struct report *report = trial->report;
    const struct report loading = *report;
    trial->skips_own_calls = true;
    if (!run_suite(trial) && has_case(report) &&
        report->outcome.verdict == loading.outcome.verdict) {
        study_case(trial);
        return;
    }
    *report = loading;
    snprintf(report->seen, sizeof report->seen,
             "The file's own call to solution is what fails: without it, the file loads.");
    report->advice = "Remove that call, and check again.";
}

static void study_loading(struct trial *trial)
{
    struct report *report = trial->report;
    find_line(trial);
    describe_cause(report, false);
    report->counterexample.exists = false;
    report->cases = 0;
    report->timing = NOT_TIMED_OUT;
    for (int group = 0; group < GROUPS; group++)
        report->groups[group].run = report->groups[group].passed = 0;
    if (loads_without_own_calls(trial))
        study_own_call(trial);
}

enum judge_status judge(const struct examiner *examiner, const struct suite *suite,
                        struct report *report)
{
    struct trial trial = {examiner, suite, report, .unchecked_size = CONTEST_MAX_SIZE + 1,
                          .suspects = ~0U};
    if (suite->lacks_memory || !solver_open(&trial.solver))
        return JUDGE_LACKS_MEMORY;
    if (!run_suite(&trial))
        has_case(report) ? study_case(&trial) : study_loading(&trial);
    solver_close(&trial.solver);
    return trial.is_stopped ? JUDGE_WAS_STOPPED : trial.solver.failed ? JUDGE_LACKS_MEMORY : JUDGED;
}
