/* Bands on several threads, contexts on several threads, and threads that will not start. */
#include "harness.h"

#include "agree.h"
#include "model.h"
#include "workloads.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

enum { BANDS = 3, ROWS = 1300, COLUMNS = 1250 }; /* large enough for that many bands */

static int starts_before_failure = -1;
static int starts;

/* The linker's --wrap sends the library's calls here. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
typedef int thread_starter(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
thread_starter __real_pthread_create, __wrap_pthread_create;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument)
{
    if (starts++ == starts_before_failure)
        return EAGAIN;
    return __real_pthread_create(thread, attributes, run, argument);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* The regions keep to a few columns, so that the model is quick, and cross every seam there. */
static struct bitmap crossing_every_band(int layout, uint64_t *seed)
{
    enum { WIDTH = 70 };
    struct bitmap strip = layout < PATTERN_COUNT ? patterned(ROWS, WIDTH, (enum pattern)layout)
                          : layout % 2           ? packed_pieces(ROWS, WIDTH, 1, 12, seed)
                                                 : bitmap_noise(ROWS, WIDTH, 50, seed);
    struct bitmap wide = bitmap_new(ROWS, COLUMNS);
    for (size_t row = 0; row < ROWS; row++)
        for (size_t column = 0; column < WIDTH; column++)
            *bitmap_at(wide, row, column) = *bitmap_at(strip, row, column);
    bitmap_free(strip);
    return wide;
}

static void bands_give_the_results_of_one_scan(void **)
{
    uint64_t seed = 1;
    for (int set = 0; set < RULE_SETS; set++) {
        jogak_options rules = rule_set(set);
        rules.threads = set % 3 ? BANDS : 2;
        jogak_context *context = new_context(rules);
        struct bitmap holes = crossing_every_band(set % (PATTERN_COUNT + 2), &seed);
        struct bitmap board = bitmap_inverse(holes);
        starts = 0;
        assert_null(find_disagreement(context, &rules, board, holes, JOGAK_BYTES));
        assert_true(starts > 0);
        bitmap_free(board);
        bitmap_free(holes);
        jogak_destroy(context);
    }
}

static void work_is_completed_when_a_thread_will_not_start(void **)
{
    uint64_t seed = 2;
    jogak_options rules = {.threads = BANDS};
    struct bitmap table = crossing_every_band(PATTERN_COUNT, &seed);
    struct bitmap board = bitmap_inverse(table);
    struct model model = model_solve(board, table, &rules);
    jogak_grid grids[] = {bitmap_view(board), bitmap_view(table)};
    jogak_context *context = new_context(rules);
    for (starts_before_failure = 2 * (BANDS - 1); starts_before_failure-- > 0;) {
        uint64_t filled;
        starts = 0;
        assert_ok(jogak_solve(context, &grids[0], &grids[1], &filled));
        assert_int_equal(filled, model.filled);
        assert_true(starts > starts_before_failure);
    }
    jogak_destroy(context);
    model_free(model);
    bitmap_free(board);
    bitmap_free(table);
}

static void no_thread_starts_unless_asked(void **)
{
    struct bitmap empty = bitmap_new(ROWS, COLUMNS);
    jogak_grid grid = bitmap_view(empty);
    jogak_context *context = new_context((jogak_options){});
    jogak_summary summary;
    starts = 0;
    assert_ok(jogak_match(context, &grid, &grid, &summary));
    assert_int_equal(starts, 0);
    jogak_destroy(context);
    bitmap_free(empty);
}

struct canceller {
    jogak_context *context;
    pthread_t caller;
    int reports_left;
};

static void cancel_in_time(void *user, double done)
{
    struct canceller *canceller = user;
    assert_true(pthread_equal(pthread_self(), canceller->caller));
    assert_true(done >= 0 && done <= 1);
    assert_int_not_equal(canceller->reports_left, 0);
    if (--canceller->reports_left == 0)
        jogak_cancel(canceller->context);
}

enum job { SOLVE, MATCH, CENSUS, FIND_REGIONS, LABEL, JOBS };

static jogak_status run_job(jogak_context *context, enum job job, const jogak_grid *grid,
                            uint32_t *labels, uint64_t *result)
{
    if (job == SOLVE)
        return jogak_solve(context, grid, grid, result);
    if (job == LABEL)
        return jogak_label(context, grid, JOGAK_PIECES, labels, result);
    jogak_summary summary = {};
    jogak_status status = job == MATCH ? jogak_match(context, grid, grid, &summary)
                          : job == CENSUS
                              ? jogak_census(context, grid, JOGAK_PIECES, &summary)
                              : jogak_find_regions(context, grid, JOGAK_PIECES, &summary);
    *result = summary.filled + summary.pieces + summary.shapes;
    return status;
}

/* Each job is cancelled at its first report, then at its second, and so on until it ends first. */
static void every_job_can_be_cancelled(void **)
{
    uint64_t seed = 4;
    struct bitmap bitmap = bitmap_new(3600, ROWS);
    for (size_t row = 0; row < bitmap.rows; row++)
        for (size_t column = 0; column < 12; column++)
            *bitmap_at(bitmap, row, column) = (uint8_t)random_below(&seed, 2);
    jogak_grid grid = bitmap_view(bitmap);
    uint32_t *labels = allocate(grid.rows * grid.columns, sizeof *labels);
    for (unsigned round = 0; round < 2 * JOBS; round++) {
        enum job job = (enum job)(round / 2);
        struct canceller canceller = {.caller = pthread_self(), .reports_left = -1};
        jogak_context *context = canceller.context = new_context((jogak_options){
            .threads = 1 + round % 2, .progress = cancel_in_time, .user = &canceller});
        uint64_t expected;
        uint64_t result;
        assert_ok(run_job(context, job, &grid, labels, &expected));

        jogak_status status = JOGAK_CANCELLED;
        int reports = 0;
        while (status == JOGAK_CANCELLED) {
            canceller.reports_left = ++reports;
            status = run_job(context, job, &grid, labels, &result);
            assert_int_equal(status, canceller.reports_left ? JOGAK_OK : JOGAK_CANCELLED);
            if (status == JOGAK_CANCELLED)
                assert_int_equal(jogak_get_shape(context, 0, &(jogak_shape){}), JOGAK_BAD_ARGUMENT);
        }
        assert_true(reports > 1);
        assert_int_equal(result, expected);
        jogak_destroy(context);
    }
    free(labels);
    bitmap_free(bitmap);
}

static void *solve_cases(void *argument)
{
    const struct bitmap *shared = argument;
    const char *disagreement = nullptr;
    for (int set = 0; set < RULE_SETS && !disagreement; set++) {
        jogak_options rules = rule_set(set);
        jogak_context *context;
        jogak_create(&rules, &context);
        disagreement = find_disagreement(context, &rules, *shared, *shared, JOGAK_BITS_MSB);
        jogak_destroy(context);
    }
    return (void *)disagreement;
}

static void separate_contexts_run_at_once(void **)
{
    uint64_t seed = 3;
    struct bitmap shared = bitmap_noise(90, 90, 50, &seed);
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, solve_cases, &shared), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *disagreement;
        pthread_join(threads[i], &disagreement);
        assert_null(disagreement);
    }
    bitmap_free(shared);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_give_the_results_of_one_scan),
        cmocka_unit_test(work_is_completed_when_a_thread_will_not_start),
        cmocka_unit_test(no_thread_starts_unless_asked),
        cmocka_unit_test(every_job_can_be_cancelled),
        cmocka_unit_test(separate_contexts_run_at_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
