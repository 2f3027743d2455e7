#include "judge.h"

#include "../base/progress.h"
#include "mistakes.h"
#include "shrink.h"

#include <string.h>

enum { SHRINK_SECONDS = 15, PROBE_SECONDS = 4, PROBES = 24 };

struct trial {
    struct runner *runner;
    struct judgement *judgement;
    jogak_context *context;
    unsigned suspects; /* the mistakes that explain every answer so far */
    double deadline;
    struct outcome latest;
};

static enum verdict try_case(struct trial *trial, const struct puzzle *puzzle, double seconds)
{
    struct outcome *outcome = &trial->latest;
    runner_run(trial->runner, puzzle, puzzle_answer(trial->context, puzzle), seconds, outcome);
    if (outcome->answered)
        trial->suspects = mistakes_giving(trial->suspects, puzzle, outcome->got);
    return outcome->verdict;
}

/* Only a try for TLE needs the full limit. */
static double seconds_allowed(const struct trial *trial)
{
    if (trial->judgement->outcome.verdict == TLE)
        return trial->runner->seconds;
    return MIN(trial->runner->seconds, trial->deadline - seconds_now() + 1);
}

static enum attempt attempt(void *user, const struct puzzle *puzzle)
{
    struct trial *trial = user;
    struct judgement *judgement = trial->judgement;
    if (seconds_now() > trial->deadline)
        return GIVE_UP;
    progress_show("found a failure; shrinking it, now %d x %d", judgement->counterexample.size,
                  judgement->counterexample.size);
    if (try_case(trial, puzzle, seconds_allowed(trial)) != judgement->outcome.verdict)
        return PASSES;
    judgement->outcome = trial->latest;
    judgement->counterexample = *puzzle;
    return FAILS;
}

/* Shrunk cases are too plain to tell mistakes apart, so a hint must also survive richer ones. */
static const char *find_hint(struct trial *trial)
{
    uint64_t seed = 0;
    int answered = 0;
    trial->deadline = seconds_now() + PROBE_SECONDS;
    for (int i = 0; i < PROBES && trial->suspects && seconds_now() < trial->deadline; i++) {
        struct puzzle probe = random_puzzle(18 - i / 2, &seed);
        try_case(trial, &probe, seconds_allowed(trial));
        answered += trial->latest.answered;
    }
    return answered >= PROBES / 4 ? mistake_hint(trial->suspects) : NULL;
}

/* Each step down from a large case costs the whole time limit, but steps up are quick. */
static void seek_small_hang(struct trial *trial)
{
    uint64_t seed = 0;
    for (int size = 5; size < trial->judgement->first_size; size++) {
        struct puzzle puzzle = random_puzzle(size, &seed);
        if (attempt(trial, &puzzle) != PASSES)
            return;
    }
}

static void study_failure(struct trial *trial, const struct suite *suite)
{
    struct judgement *judgement = trial->judgement;
    size_t index = judgement->cases - 1;
    judgement->has_counterexample = true;
    judgement->counterexample = suite->cases[index];
    judgement->first_size = suite->cases[index].size;
    judgement->only_slow = judgement->outcome.verdict == TLE && index >= suite->first_extreme;
    if (judgement->only_slow)
        return;

    /* Tiny cases that came before the failure are known to pass. */
    size_t first_untried = MAX(suite->first_tiny, MIN(index + 1, suite->tiny_end));
    trial->deadline = seconds_now() + SHRINK_SECONDS;
    if (judgement->outcome.verdict == TLE && index >= suite->tiny_end)
        seek_small_hang(trial);
    shrink(&judgement->counterexample, suite->cases + first_untried,
           suite->tiny_end - first_untried, attempt, trial);
    if (judgement->outcome.answered)
        judgement->hint = find_hint(trial);
}

void judge(struct runner *runner, const struct suite *suite, struct judgement *judgement)
{
    memset(judgement, 0, sizeof *judgement);
    struct trial trial = {runner, judgement, new_context((jogak_options){0}), .suspects = ~0U};
    bool passing = runner_open(runner, &judgement->outcome);
    while (passing && judgement->cases < suite->count) {
        progress_show("case %zu of %zu%s", judgement->cases + 1, suite->count,
                      judgement->cases < suite->first_extreme ? ""
                                                              : ": all right so far; now speed");
        passing = try_case(&trial, &suite->cases[judgement->cases++], runner->seconds) == AC;
        judgement->outcome = trial.latest;
    }
    if (judgement->outcome.verdict == CE)
        judgement->cases = 0;
    else if (!passing)
        study_failure(&trial, suite);
    runner_close(runner);
    jogak_destroy(trial.context);
}
