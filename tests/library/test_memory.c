/* Allocations that fail, allocations that should not happen, and reads past a caller's cells. */
#include "harness.h"

#include "workloads.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct ledger {
    atomic_size_t requests, bytes_held;
    size_t failing_request;
};

static void *resize_with_ledger(void *user, void *block, size_t old_size, size_t new_size)
{
    struct ledger *ledger = user;
    void *resized = nullptr;
    if (new_size == 0)
        free(block);
    else if (++ledger->requests == ledger->failing_request || !(resized = realloc(block, new_size)))
        return nullptr;
    ledger->bytes_held += new_size - old_size;
    return resized;
}

/* Every job and every getter that allocates. The checksum covers their results. */
static jogak_status use_everything(jogak_context *context, const jogak_grid *grid,
                                   uint64_t *checksum)
{
    jogak_summary matched = {};
    jogak_summary counted = {};
    jogak_cells cells = {};
    jogak_status status = jogak_solve(context, grid, grid, checksum);
    if (status == JOGAK_OK)
        status = jogak_match(context, grid, grid, &matched);
    for (uint64_t i = 0; i < matched.pieces && status == JOGAK_OK; i++) {
        status = jogak_get_region_cells(context, JOGAK_PIECES, i, &cells);
        *checksum += cells.span_count;
    }
    if (status == JOGAK_OK)
        status = jogak_census(context, grid, JOGAK_PIECES, &counted);
    for (uint64_t i = 0; i < counted.shapes && status == JOGAK_OK; i++) {
        const char *key;
        status = jogak_get_shape_key(context, i, &key);
        if (status == JOGAK_OK)
            status = jogak_read_key(context, key, &cells);
        *checksum += cells.span_count;
    }
    uint64_t regions = 0;
    uint32_t *labels = allocate(grid->rows * grid->columns, sizeof *labels);
    if (status == JOGAK_OK)
        status = jogak_label(context, grid, JOGAK_PIECES, labels, &regions);
    free(labels);
    *checksum += matched.filled + matched.placements + counted.shapes + regions;
    return status;
}

/* Noise for many shapes, inside a ring for one with a mostly empty box. */
static struct bitmap varied_grid(size_t rows, size_t columns)
{
    uint64_t seed = 1;
    struct bitmap grid = bitmap_new(rows, columns);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            *bitmap_at(grid, row, column) = row == 0 || column == 0 || row == rows - 1 ||
                                            column == columns - 1 ||
                                            (row > 1 && row < rows - 2 && column > 1 &&
                                             column < 2 + 30000 / rows && random_below(&seed, 2));
    return grid;
}

static void fail_each_allocation(struct bitmap bitmap, unsigned threads)
{
    jogak_grid grid = bitmap_export(bitmap, JOGAK_BITS_LSB, 0);
    uint64_t expected = 0;
    size_t requests = 0;
    for (size_t failing = 0; failing <= requests; failing++) {
        struct ledger ledger = {.failing_request = failing};
        jogak_options options = {.threads = threads, .resize = resize_with_ledger, .user = &ledger};
        jogak_context *context;
        uint64_t checksum = 0;
        jogak_status status = jogak_create(&options, &context);
        if (status == JOGAK_OK)
            status = use_everything(context, &grid, &checksum);
        assert_int_equal(status, failing ? JOGAK_NO_MEMORY : JOGAK_OK);
        if (!failing) {
            expected = checksum;
            requests = ledger.requests;
        } else if (context) {
            assert_ok(use_everything(context, &grid, &checksum));
            assert_int_equal(checksum, expected);
        }
        jogak_destroy(context);
        assert_int_equal(ledger.bytes_held, 0);
    }
    assert_true(requests > 30);
    free((void *)grid.cells);
    bitmap_free(bitmap);
}

static void each_allocation_may_fail(void **)
{
    fail_each_allocation(varied_grid(300, 300), 1);
    fail_each_allocation(patterned(20, 9000, MAZE), 1);
    fail_each_allocation(patterned(200, 200, DIAGONAL_STAIRS), 1);
}

static void each_allocation_may_fail_on_threads(void **)
{
    fail_each_allocation(varied_grid(1030, 1030), 2);
}

static void small_cases_stop_allocating(void **)
{
    struct ledger ledger = {};
    jogak_context *context =
        new_context((jogak_options){.resize = resize_with_ledger, .user = &ledger});
    uint64_t seed = 1;
    size_t requests_when_warm = 0;
    for (int i = 0; i < 1000; i++) {
        struct bitmap table = packed_pieces(50, 50, 1, 6, &seed);
        struct bitmap board = bitmap_inverse(table);
        jogak_grid grids[] = {bitmap_view(board), bitmap_view(table)};
        uint64_t filled;
        assert_ok(jogak_solve(context, &grids[0], &grids[1], &filled));
        if (i < 100)
            requests_when_warm = ledger.requests;
        bitmap_free(board);
        bitmap_free(table);
    }
    assert_int_equal(ledger.requests, requests_when_warm);
    jogak_destroy(context);
}

static uint64_t count_cells(jogak_context *context, jogak_grid grid)
{
    jogak_summary summary;
    assert_ok(jogak_census(context, &grid, JOGAK_PIECES, &summary));
    uint64_t cells = 0;
    for (jogak_shape shape; summary.shapes-- > 0; cells += shape.cells * shape.pieces)
        assert_ok(jogak_get_shape(context, summary.shapes, &shape));
    return cells;
}

static size_t bytes_to_count_stairs(size_t rows, size_t columns)
{
    struct ledger ledger = {};
    jogak_context *context =
        new_context((jogak_options){.resize = resize_with_ledger, .user = &ledger});
    struct bitmap stairs = patterned(rows, columns, DIAGONAL_STAIRS);
    assert_int_equal(count_cells(context, bitmap_view(stairs)), rows * columns / 2);
    const size_t bytes = ledger.bytes_held;
    jogak_destroy(context);
    bitmap_free(stairs);
    return bytes;
}

static void thin_lines_need_little_memory(void **)
{
    const size_t runs = 2048 * 2048 / 4;
    assert_in_range(bytes_to_count_stairs(2048, 2048), 1, 16 * runs);
    assert_in_range(bytes_to_count_stairs(32000, 512), 1, 2 * bytes_to_count_stairs(4000, 512));
}

static void cells_may_touch_unreadable_pages(void **)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    int zero = open("/dev/zero", O_RDONLY);
    uint8_t *pages = mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE, zero, 0);
    uint8_t *open_page = pages + page;
    assert_int_equal(mprotect(open_page, page, PROT_READ | PROT_WRITE), 0);
    memset(open_page, 0xFF, page);
    assert_int_equal(mprotect(open_page, page, PROT_READ), 0);

    for (int set = 0; set < RULE_SETS; set += RULES) {
        jogak_context *context = new_context(rule_set(set));
        for (size_t columns = 1; columns < 200; columns++) {
            const void *int_rows[] = {open_page, open_page + page - columns * sizeof(int)};
            jogak_grid grids[] = {
                {JOGAK_BYTES, open_page, 2, columns, page - columns},
                {JOGAK_BITS_MSB, open_page, 2, columns, page - (columns + 7) / 8},
                {JOGAK_BITS_LSB, open_page, 2, columns, page - (columns + 7) / 8},
                {JOGAK_INT_ROWS, int_rows, 2, columns, 0},
            };
            for (size_t i = 0; i < COUNT_OF(grids); i++)
                assert_int_equal(count_cells(context, grids[i]), 2 * columns);
        }
        jogak_destroy(context);
    }
    munmap(pages, 3 * page);
    close(zero);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(each_allocation_may_fail_on_threads),
        cmocka_unit_test(small_cases_stop_allocating),
        cmocka_unit_test(thin_lines_need_little_memory),
        cmocka_unit_test(cells_may_touch_unreadable_pages),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
