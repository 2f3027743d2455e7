/* Making a failure small, and telling a slow solution from one that never ends. */
#include "shrink.h"
#include "trial.h"

constexpr double SHRINK_SECONDS = 15;
constexpr double FRUITLESS_SECONDS = 3;
constexpr double PROBES_IN_A_LIMIT = 40;

struct search {
    struct trial *trial;
    double seconds;     /* for each try */
    bool stops_if_slow; /* at a try that passes, but takes much of that */
    bool was_slow;
    double end; /* even if it still finds smaller cases */
};

static enum attempt attempt(void *user, const struct puzzle *puzzle)
{
    struct search *search = user;
    struct trial *trial = search->trial;
    const struct report *report = trial->report;
    if (trial_is_over(trial) || search->was_slow)
        return GIVE_UP;
    trial_show(trial, SHRINKING, (size_t)report->counterexample.puzzle.size,
               (size_t)report->first_size);
    enum verdict verdict =
        report->outcome.verdict != TLE
            ? trial_run(trial, puzzle, search->seconds)
            : trial_order(trial, (struct order){puzzle, AS_SUBMITTED, search->seconds, false},
                          puzzle_answer(&trial->solver, puzzle));
    if (verdict != report->outcome.verdict || trial->outcome.while_loading) {
        search->was_slow = search->stops_if_slow && trial->outcome.seconds > search->seconds / 4;
        return PASSES;
    }
    trial_keep(trial);
    trial_allow(trial, FRUITLESS_SECONDS + 50 * trial->outcome.seconds);
    trial->deadline = MIN(trial->deadline, search->end);
    return FAILS;
}

/* A tiny case that fails too saves all the steps down to it. */
static void run_search(struct search *search)
{
    struct trial *trial = search->trial;
    const struct puzzle *failure = &trial->report->counterexample.puzzle;
    trial_allow(trial, SHRINK_SECONDS);
    search->end = trial->deadline;
    for (size_t i = 0; i < trial->suite->count && failure->size > 4; i++) {
        const struct suite_case *tiny = &trial->suite->cases[i];
        if (tiny->group == TINY_CASES && i >= trial->report->cases &&
            attempt(search, &tiny->puzzle) != PASSES)
            break;
    }
    shrink(&trial->solver, failure, attempt, search);
}

void shrink_failure(struct trial *trial)
{
    double seconds = MIN(trial->examiner->seconds, 1 + 4 * trial->report->outcome.seconds);
    run_search(&(struct search){.trial = trial, .seconds = seconds});
}

/*
 * The case is shrunk under a much shorter limit. A slow solution ends up with one that takes little
 * more than that, and so finishes in the full limit. An endless loop does not finish in either.
 */
bool never_ends(struct trial *trial)
{
    const double limit = trial->examiner->seconds;
    const struct sample *shrunk = &trial->report->counterexample;
    struct search search = {trial, MIN(MAX(limit / PROBES_IN_A_LIMIT, 0.1), 0.5),
                            .stops_if_slow = true};
    search.seconds = MIN(search.seconds, limit / 2);
    for (;; search.was_slow = search.stops_if_slow = false) {
        run_search(&search);
        struct order order = {&shrunk->puzzle, AS_SUBMITTED, limit, false};
        if (trial_order(trial, order, shrunk->expected) != TLE)
            return false;
        trial_keep(trial);
        if (!search.was_slow)
            return true;
    }
}
