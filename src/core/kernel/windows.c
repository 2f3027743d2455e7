/*
 * Small regions, found several at a time and without a branch.
 *
 * For each cell of a strip, `columns` has a byte with 8 cells of that column: the one above, the
 * cell itself and six below. Any 8 x 8 window of the grid is then a single 64-bit load. A window is
 * put around each cell that could be the first of its region, and flooded from there:
 *
 *       byte 0 1 2 3 4 5 6 7
 *     bit 0  x x x x x x x x      S  the seed
 *         1  x x x S . . . >      x  a flood that gets here did not start at the first cell
 *         2  < . . . . . . >      <  the window moves two columns to the left, and is tried again
 *         3  < . . . . . . >      >  or two to the right
 *         :        :              v  too tall
 *         6  < . . . . . . >
 *         7  v v v v v v v v
 *
 * A flood that stops growing inside the border is a whole region, and its 64 bits are an exact key
 * for its shape as it lies. Every region of up to six cells joined by their sides ends that way, as
 * do many larger ones. They are counted and then claimed, so that only the others reach runs.c.
 */
#include "kernel.h"

#define EVERY_COLUMN UINT64_C(0x0101010101010101)
#define SEED_ROW (EVERY_COLUMN << 1)
#define TOP_AND_BOTTOM (EVERY_COLUMN | EVERY_COLUMN << 7)
#define LEFT_SIDE UINT64_C(0xFF)
#define RIGHT_SIDE (LEFT_SIDE << 56)

enum {
    SEED_COLUMN = 3,
    RETRY_SHIFT = 2,
    FLOOD_STEPS = 5, /* from the first cell to the sixth */
    ROWS_AROUND = 7, /* a strip's windows also see one row above it and six below */
    MARGIN = 64,     /* before and after a strip, for the windows at its ends */
    TOGETHER = 4,    /* vectors that are flooded side by side, to hide each step's latency */
    BATCH = TOGETHER * VECTOR_WORDS,
    SLACK = BATCH + BURST
};

/* A region that the windows take saves what they cost on REGION_WORTH words. Once they have wasted
 * their work on PATIENCE words, they rest for some strips. */
enum { REGION_WORTH = 16, PATIENCE = 1024, RESTING_STRIPS = 64 };

bool KERNEL(windows_start)(struct worker *worker, uint32_t top, size_t strip_rows)
{
    const struct allocator *allocator = &worker->allocator;
    struct windows *windows = &worker->windows;
    size_t row_words = worker->row_words;
    size_t pitch = 64 * row_words;
    size_t bytes = MARGIN + strip_rows * pitch + MARGIN;
    size_t seeds = strip_rows * pitch / 2 + SLACK;
    if (!RESERVE(allocator, windows->rows, 1 + (strip_rows + ROWS_AROUND) * row_words) ||
        !RESERVE(allocator, windows->columns, bytes) ||
        !RESERVE(allocator, windows->claimed, bytes) ||
        !RESERVE(allocator, windows->claimed_before, pitch) ||
        !RESERVE(allocator, windows->origins, seeds) ||
        !RESERVE(allocator, windows->retried, seeds) ||
        !RESERVE(allocator, windows->retry_origins, seeds) ||
        !RESERVE(allocator, windows->floods, seeds) ||
        !RESERVE(allocator, windows->retry_floods, seeds))
        return false;
    memset(windows->columns.items, 0, bytes);
    memset(windows->claimed.items, 0, bytes);
    memset(windows->claimed_before.items, 0, pitch);
    /* Every row has an empty bit before it: the last of the row above, or this word's. */
    windows->rows.items[0] = 0;
    KERNEL(pack_rows)(worker, (ptrdiff_t)top - 1, ROWS_AROUND, windows->rows.items + 1);
    windows->previous_rows = 0;
    windows->flooded_to = windows->rests_until = top;
    windows->credit = PATIENCE;
    return true;
}

/* One row's bytes are those of the row above, moved up a bit, with a new row at the bottom. */
ALWAYS_INLINE void push_row(uint8_t *columns, const uint8_t *above, const uint64_t *row,
                            size_t pitch)
{
    for (size_t x = 0; x < pitch; x += VECTOR_BYTES) {
        byte_vector bottom = spread_bits((const uint8_t *)row + x / 8) & 0x80;
        store_vector(columns + x, load_vector(above + x) >> 1 | bottom);
    }
}

static void load_rows(struct worker *worker, uint32_t top, size_t rows)
{
    size_t row_words = worker->row_words;
    uint64_t *words = worker->windows.rows.items + 1;
    if (worker->windows.previous_rows > 0)
        memmove(words, words + worker->windows.previous_rows * row_words,
                ROWS_AROUND * row_words * sizeof *words);
    KERNEL(pack_rows)(worker, (ptrdiff_t)top + WINDOW_REACH, rows, words + ROWS_AROUND * row_words);
}

static void load_columns(struct worker *worker, uint32_t top, size_t rows)
{
    struct windows *windows = &worker->windows;
    size_t row_words = worker->row_words;
    size_t pitch = 64 * row_words;
    const uint64_t *words = windows->rows.items + 1;
    uint8_t *columns = windows->columns.items + MARGIN;

    const uint8_t *above = columns;
    if (windows->previous_rows > 0 && windows->flooded_to == top)
        above += (windows->previous_rows - 1) * pitch;
    else
        for (size_t row = 0; row < ROWS_AROUND; row++)
            push_row(columns, above, words + row * row_words, pitch);
    words += ROWS_AROUND * row_words;
    for (size_t row = 0; row < rows; row++, above = columns, columns += pitch)
        push_row(columns, above, words + row * row_words, pitch);
}

/* The cells of a row that have a cell of the row `beside` it joined to them. */
ALWAYS_INLINE uint64_t joined_to(const uint64_t *beside, bool diagonal)
{
    return diagonal ? *beside | *beside << 1 | beside[-1] >> 63 | *beside >> 1 | beside[1] << 63
                    : *beside;
}

/*
 * Lists a window's origin for each run that has nothing joined to it from above. Single cells, the
 * commonest shape, need no window: those that `single_mask` allows go to `singles` instead.
 */
ALWAYS_INLINE size_t find_seeds(const struct worker *worker, size_t rows, bool diagonal,
                                uint64_t single_mask, uint64_t *restrict singles)
{
    size_t row_words = worker->row_words;
    const uint64_t *restrict cells = worker->windows.rows.items + 1 + row_words;
    const uint64_t *before = cells - 1;
    uint64_t *restrict seeds = worker->windows.floods.items;
    for (size_t i = 0; i < rows * row_words; i++) {
        /* Looking two cells along the run catches nearly all; the flood rejects the rest. */
        uint64_t joined = cells[i] & joined_to(cells + i - row_words, diagonal);
        joined |= cells[i] & joined >> 1;
        uint64_t found = cells[i] & ~(cells[i] << 1 | before[i] >> 63 | joined | joined >> 1);
        uint64_t goes_on =
            cells[i] >> 1 | cells[i + 1] << 63 | joined_to(cells + i + row_words, diagonal);
        singles[i] = found & ~goes_on & single_mask;
        seeds[i] = found ^ singles[i];
    }
    uint32_t *end = worker->windows.origins.items;
    for (size_t i = 0; i < rows * row_words; i++)
        end = list_bits(end, seeds[i], (uint32_t)(MARGIN + 64 * i - SEED_COLUMN));
    return (size_t)(end - worker->windows.origins.items);
}

static uint32_t count_cells(const uint64_t *words, size_t count)
{
    uint32_t cells = 0;
    for (size_t i = 0; i < count; i++)
        cells += count_bits(words[i]);
    return cells;
}

/* Bits cross from one byte to the next only from the border, where the flood has already failed. */
ALWAYS_INLINE word_vector flood_step(word_vector flood, word_vector window, bool diagonal)
{
    word_vector taller = flood | (flood + flood) | flood >> 1;
    word_vector widened = diagonal ? taller : flood;
    return (taller | widened << 8 | widened >> 8) & window;
}

ALWAYS_INLINE word_vector load_windows(const uint8_t *columns, const uint32_t *origins)
{
    word_vector windows = {0};
    UNROLLED
    for (int lane = 0; lane < VECTOR_WORDS; lane++)
        windows[lane] = load_word(columns + origins[lane]);
    return windows;
}

/* Gives 0 for a flood that failed for good; any other may still touch a side. */
ALWAYS_INLINE void flood_batch(const uint8_t *columns, const uint32_t *origins, uint64_t seed,
                               bool diagonal, uint64_t *floods)
{
    const uint64_t forbidden = TOP_AND_BOTTOM | (SEED_ROW & (seed - 1));
    const uint64_t first_step =
        seed | seed << 1 | seed << 8 | (diagonal ? seed << 9 | seed >> 7 : 0);
    word_vector window[TOGETHER];
    word_vector flood[TOGETHER];
    UNROLLED
    for (size_t i = 0; i < TOGETHER; i++) {
        window[i] = load_windows(columns, origins + i * VECTOR_WORDS);
        flood[i] = window[i] & first_step;
    }
    UNROLLED
    for (int step = 1; step < FLOOD_STEPS; step++) {
        UNROLLED
        for (size_t i = 0; i < TOGETHER; i++)
            flood[i] = flood_step(flood[i], window[i], diagonal);
    }
    UNROLLED
    for (size_t i = 0; i < TOGETHER; i++) {
        word_vector grown = flood_step(flood[i], window[i], diagonal);
        word_vector stopped = (word_vector)((flood[i] & ~forbidden) == grown);
        store_vector(floods + i * VECTOR_WORDS, (byte_vector)(grown & stopped));
    }
}

static void flood_all(const struct worker *worker, uint32_t *origins, size_t count, int seed_column,
                      uint64_t *floods)
{
    const uint8_t *columns = worker->windows.columns.items;
    uint64_t seed = UINT64_C(2) << 8 * seed_column;
    /* The last batch is filled up with windows on the empty margin. */
    memset(origins + count, 0, BATCH * sizeof *origins);
    if (worker->scan->diagonal)
        for (size_t i = 0; i < count; i += BATCH)
            flood_batch(columns, origins + i, seed, true, floods + i);
    else
        for (size_t i = 0; i < count; i += BATCH)
            flood_batch(columns, origins + i, seed, false, floods + i);
}

/* Floods again, with the window moved by `shift`, each flood that touches `side`. */
static void retry(const struct worker *worker, size_t count, uint64_t side, int shift)
{
    const struct windows *windows = &worker->windows;
    uint32_t *origins = windows->origins.items;
    uint64_t *floods = windows->floods.items;
    uint32_t *retried = windows->retried.items;
    uint32_t *retry_origins = windows->retry_origins.items;
    uint64_t *retry_floods = windows->retry_floods.items;

    uint32_t *end = retried;
    for (size_t start = 0; start < count; start += 64) {
        uint64_t clear = 0;
        size_t lanes = MIN(count - start, 64);
        for (size_t i = 0; i < lanes; i += VECTOR_WORDS)
            clear |= word_signs(
                         (word_vector)(((word_vector)load_vector(floods + start + i) & side) == 0))
                     << i;
        end = list_bits(end, ~clear & UINT64_MAX >> (64 - lanes), (uint32_t)start);
    }
    size_t retries = (size_t)(end - retried);
    for (size_t i = 0; i < retries; i++)
        retry_origins[i] = origins[retried[i]] += (uint32_t)shift;
    flood_all(worker, retry_origins, retries, SEED_COLUMN - shift, retry_floods);
    for (size_t i = 0; i < retries; i++)
        floods[retried[i]] = retry_floods[i] & (LEFT_SIDE | RIGHT_SIDE) ? 0 : retry_floods[i];
}

ALWAYS_INLINE uint64_t window_place(uint32_t row, uint32_t origin_column, uint64_t window,
                                    unsigned orientation)
{
    return place_make(row, origin_column + lowest_bit(window & SEED_ROW) / 8,
                      origin_column + lowest_bit(window) / 8, orientation);
}

/* A window that the memo does not know is counted like any other region, and then remembered. */
static bool tally_window(struct worker *worker, uint32_t top, uint32_t origin, uint64_t window)
{
    uint32_t pitch = 64 * (uint32_t)worker->row_words;
    uint32_t strip_row = (origin + lowest_bit(window) / 8 - MARGIN) / pitch;
    uint32_t left = origin - MARGIN - strip_row * pitch;
    uint64_t runs[WINDOW_REACH * 3];
    size_t count = 0;
    for (unsigned row = 0; window >> (row + 1) & EVERY_COLUMN; row++) {
        uint64_t cells = window >> (row + 1) & EVERY_COLUMN;
        for (uint64_t edges = cells ^ cells << 8; edges; edges &= edges - 1) {
            uint32_t first = left + lowest_bit(edges) / 8;
            edges &= edges - 1;
            runs[count++] = run_make(top + strip_row + row, first, left + lowest_bit(edges) / 8);
        }
    }
    return KERNEL(tally_region)(worker, runs, count, window);
}

ALWAYS_INLINE bool count_floods(struct worker *worker, uint32_t top, size_t count, bool lists)
{
    const uint32_t *origins = worker->windows.origins.items;
    const uint64_t *floods = worker->windows.floods.items;
    struct memo_entry *memo = worker->windows.memo.items;
    region_array *regions = &worker->ordered_regions;
    jogak_kind kind = worker->scan->kind;
    uint32_t pitch = 64 * (uint32_t)worker->row_words;
    uint32_t row = top;
    uint32_t row_start = MARGIN;
    if (lists && !RESERVE(&worker->allocator, *regions, regions->count + count))
        return false;

    for (size_t i = 0; i < count; i++) {
        const struct memo_entry *entry = memo_entry(memo, floods[i]);
        if (__builtin_expect(entry->window != floods[i], 0)) {
            if (!tally_window(worker, top, origins[i], floods[i]))
                return false;
            continue;
        }
        census_shape(&worker->census, entry->shape)->count[kind]++;
        if (lists && floods[i]) {
            for (; origins[i] + lowest_bit(floods[i]) / 8 >= row_start + pitch; row++)
                row_start += pitch;
            uint64_t place =
                window_place(row, origins[i] - row_start, floods[i], entry->orientation);
            regions->items[regions->count++] = (struct region){{place}, entry->shape, NO_PARTNER};
        }
    }
    return KERNEL(tally_drafts)(worker);
}

/* Neighbouring windows overlap, and a load that overlaps a recent store has to wait for it. Every
 * fourth window is far enough away. */
static void claim_floods(const struct windows *windows, size_t count)
{
    const uint32_t *origins = windows->origins.items;
    const uint64_t *floods = windows->floods.items;
    uint8_t *claimed = windows->claimed.items;
    for (size_t first = 0; first < 4; first++)
        for (size_t i = first; i < count; i += 4)
            store_word(claimed + origins[i], load_word(claimed + origins[i]) | floods[i]);
}

/*
 * A claim is in the byte of its seed's row, and moves up a bit with each row, like the columns:
 *
 *     row of the seed     bits 1 2 3  ->  bit 1 is taken
 *     the next row        bits 0 1 2  ->  bit 1 is taken
 *
 * `remaining` starts with the single cells.
 */
static void write_remaining(const struct worker *worker, size_t rows, uint64_t *remaining)
{
    size_t row_words = worker->row_words;
    const uint64_t *cells = worker->windows.rows.items + 1 + row_words;
    uint8_t *claimed = worker->windows.claimed.items + MARGIN;
    uint8_t *claimed_before = worker->windows.claimed_before.items;
    for (size_t row = 0; row < rows; row++) {
        uint8_t *before = claimed_before;
        for (size_t word = 0; word < row_words; word++) {
            uint64_t taken = 0;
            UNROLLED
            for (int x = 0; x < 64; x += VECTOR_BYTES) {
                byte_vector claims = load_vector(before) >> 1 | load_vector(claimed);
                store_vector(before, claims);
                store_vector(claimed, (byte_vector){0});
                taken |= byte_signs((byte_vector)((word_vector)claims << 6)) << x;
                before += VECTOR_BYTES;
                claimed += VECTOR_BYTES;
            }
            *remaining = *cells++ & ~(taken | *remaining);
            remaining++;
        }
    }
}

static void weigh_strip(struct windows *windows, uint32_t end, size_t rows, size_t words,
                        size_t singles, size_t floods)
{
    size_t found = singles;
    for (size_t i = 0; i < floods && found * REGION_WORTH < 2 * words; i++)
        found += windows->floods.items[i] != 0;
    windows->credit = MIN(windows->credit + (ptrdiff_t)(found * REGION_WORTH - words), PATIENCE);
    if (windows->credit < 0) {
        windows->rests_until = end + WINDOW_REACH + (uint32_t)(RESTING_STRIPS * rows);
        windows->credit = PATIENCE / 4;
    }
}

static bool flood_strip(struct worker *worker, uint32_t top, size_t rows, uint64_t *remaining)
{
    struct windows *windows = &worker->windows;
    const size_t words = rows * worker->row_words;
    load_columns(worker, top, rows);
    windows->flooded_to = top + (uint32_t)rows;

    /* Single cells are counted in bulk once the memo knows them, unless each must be listed. */
    const uint64_t single = UINT64_C(2) << 8 * SEED_COLUMN;
    const struct memo_entry *known = memo_entry(windows->memo.items, single);
    bool in_bulk = known->window == single && !worker->scan->lists_regions && top >= worker->top;
    size_t count = worker->scan->diagonal
                       ? find_seeds(worker, rows, true, -(uint64_t)in_bulk, remaining)
                       : find_seeds(worker, rows, false, -(uint64_t)in_bulk, remaining);
    uint32_t singles = count_cells(remaining, words);
    census_shape(&worker->census, known->shape)->count[worker->scan->kind] += singles;

    flood_all(worker, windows->origins.items, count, SEED_COLUMN, windows->floods.items);
    retry(worker, count, LEFT_SIDE, -RETRY_SHIFT);
    retry(worker, count, RIGHT_SIDE, RETRY_SHIFT);
    claim_floods(windows, count);
    write_remaining(worker, rows, remaining);
    if (top < worker->top)
        return true;
    weigh_strip(windows, windows->flooded_to, rows, words, singles, count);
    return worker->scan->lists_regions ? count_floods(worker, top, count, true)
                                       : count_floods(worker, top, count, false);
}

bool KERNEL(windows_take)(struct worker *worker, uint32_t top, size_t rows, uint64_t *remaining)
{
    struct windows *windows = &worker->windows;
    const size_t bytes = rows * worker->row_words * sizeof *remaining;
    load_rows(worker, top, rows);
    bool succeeded = true;
    /* The band below counts on them to take what reaches into it. */
    if (top >= windows->rests_until || top + rows + WINDOW_REACH > worker->bottom)
        succeeded = flood_strip(worker, top, rows, remaining);
    else if (top <= windows->flooded_to + WINDOW_REACH)
        write_remaining(worker, rows, memset(remaining, 0, bytes));
    else
        memcpy(remaining, windows->rows.items + 1 + worker->row_words, bytes);
    windows->previous_rows = rows;
    return succeeded;
}
