#include "trial.h"

#include "causes.h"
#include "mistakes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void trial_allow(struct trial *trial, double seconds)
{
    trial->deadline = trial->examiner->clock(trial->examiner->user) + seconds;
}

bool trial_is_over(const struct trial *trial)
{
    return trial->is_stopped || trial->solver.failed ||
           trial->examiner->clock(trial->examiner->user) > trial->deadline;
}

void trial_show(const struct trial *trial, enum stage stage, size_t done, size_t total)
{
    trial->examiner->progress(trial->examiner->user, stage, done, total);
}

enum verdict trial_order(struct trial *trial, struct order order, uint64_t expected)
{
    struct outcome *outcome = &trial->outcome;
    struct sample *sample = &trial->sample;
    memset(outcome, 0, sizeof *outcome);
    trial->manner = order.manner;
    if (trial->skips_own_calls)
        order.manner = WITHOUT_OWN_CALLS;
    trial->is_stopped =
        trial->is_stopped || !trial->examiner->run(trial->examiner->user, &order, outcome);
    if (trial->is_stopped)
        outcome->verdict = RE;
    *sample = (struct sample){true, *order.puzzle, .expected = expected};
    if (outcome->verdict != AC)
        return outcome->verdict;

    char *end;
    errno = 0;
    sample->got = strtoll(outcome->value, &end, 10);
    sample->answered = end > outcome->value && *end == '\0' && errno == 0;
    return outcome->verdict = sample->answered && (uint64_t)sample->got == expected ? AC : WA;
}

static void note_answer(struct trial *trial)
{
    const struct sample *sample = &trial->sample;
    trial->suspects = mistakes_giving(trial->suspects, &sample->puzzle, sample->got);
    if (trial->answers++ == 0)
        trial->first_answer = sample->got;
    trial->answers_vary |= sample->got != trial->first_answer;
}

enum verdict trial_run(struct trial *trial, const struct puzzle *puzzle, double seconds)
{
    const uint64_t expected = puzzle_answer(&trial->solver, puzzle);
    const bool checks = trial_has(trial, WITH_CHECKS) && puzzle->size < trial->unchecked_size;
    struct order order = {puzzle, WITH_CHECKS, MIN(seconds, 1), false};
    enum verdict verdict = checks ? trial_order(trial, order, expected) : TLE;
    const bool overflows = checks && verdict == RE && is_stack_overflow(trial->outcome.messages);
    if (verdict == TLE || verdict == MLE || overflows) {
        const struct outcome checked = trial->outcome;
        verdict =
            trial_order(trial, (struct order){puzzle, AS_SUBMITTED, seconds, false}, expected);
        if (checks && verdict == AC)
            trial->unchecked_size = puzzle->size;
        /* An optimiser may turn endless recursion into a loop. */
        if (overflows && verdict != AC) {
            trial->outcome = checked;
            trial->manner = WITH_CHECKS;
            trial->sample.answered = false;
            return RE;
        }
    }
    if (trial->sample.answered)
        note_answer(trial);
    return verdict;
}

void trial_keep(struct trial *trial)
{
    trial->report->outcome = trial->outcome;
    trial->report->counterexample = trial->sample;
}
