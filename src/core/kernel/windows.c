/*
 * Small regions, found several at a time and without a branch.
 *
 * For each cell of a strip, `columns` has a byte with 8 cells of that column: the one above, the
 * cell itself and six below. Any 8 x 8 window of the grid is then a single 64-bit load. A window is
 * put around each seed, and flooded from there:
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
 * do many larger ones. While all regions do, no cell is left for later stages, and none is marked.
 */
#include "flood.h"
#include "slab.h"
#include "tiles.h"

enum {
    RETRY_SHIFT = 2,
    MARGIN = 64, /* before and after a strip, for the windows at its ends */
    SLACK = WINDOW_BATCH + LIST_SLACK
};

/* Some rows of the slab, and what has been found in them. */
struct strip {
    uint32_t top;
    size_t rows;
    size_t seeds, unsettled;
    struct specks specks;
};

bool KERNEL(windows_start)(struct worker *worker)
{
    const struct allocator *allocator = &worker->allocator;
    struct windows *windows = &worker->windows;
    const size_t pitch = 64 * worker->row_words;
    const size_t cells = rows_per_strip(worker) * pitch;
    const size_t seeds = cells / 2 + SLACK;
    if (!RESERVE(allocator, windows->marks, cells / 64 + VECTOR_WORDS) ||
        !RESERVE(allocator, windows->columns, cells + 2 * MARGIN) ||
        !RESERVE(allocator, windows->claims, cells + 2 * MARGIN) ||
        !RESERVE(allocator, windows->claims_above, pitch) ||
        !RESERVE(allocator, windows->origins, seeds) ||
        !RESERVE(allocator, windows->floods, seeds) ||
        !RESERVE(allocator, windows->unsettled, seeds) ||
        !RESERVE(allocator, windows->unknown, seeds) ||
        !RESERVE(allocator, windows->retried, seeds) ||
        !RESERVE(allocator, windows->retry_origins, seeds) ||
        !RESERVE(allocator, windows->retry_floods, seeds))
        return false;
    memset(windows->columns.items, 0, MARGIN);
    windows->last_columns = NULL;
    return true;
}

/* One row's bytes are those of the row above, moved up a bit, with a new row at the bottom. */
ALWAYS_INLINE void push_row(uint8_t *columns, const uint8_t *above, const uint64_t *row,
                            size_t pitch)
{
    for (size_t x = 0; x < pitch; x += 64) {
        UNROLLED
        for (size_t i = x; i < x + 64; i += VECTOR_BYTES) {
            byte_vector bottom = spread_bits((const uint8_t *)row + i / 8) & 0x80;
            store_vector(columns + i, load_vector(above + i) >> 1 | bottom);
        }
    }
}

static void load_columns(struct worker *worker, uint32_t top, size_t rows)
{
    struct windows *windows = &worker->windows;
    const size_t row_words = worker->row_words;
    const size_t pitch = 64 * row_words;
    const uint64_t *row = slab_row(worker, top) - row_words;
    uint8_t *columns = windows->columns.items + MARGIN;
    const uint8_t *above = windows->last_columns;
    if (!above || windows->next_row != top) {
        above = memset(columns, 0, pitch);
        for (size_t i = 0; i <= WINDOW_REACH; i++)
            push_row(columns, above, row + i * row_words, pitch);
    }
    row += (1 + WINDOW_REACH) * row_words;
    for (size_t i = 0; i < rows; i++, above = columns, columns += pitch)
        push_row(columns, above, row + i * row_words, pitch);
    memset(columns, 0, MARGIN);
    windows->last_columns = above;
    windows->next_row = top + (uint32_t)rows;
}

/* Lists the floods that are unsettled, and returns how many there are. */
ALWAYS_INLINE size_t flood_all(struct worker *worker, uint32_t *origins, size_t count, int seed,
                               uint64_t *floods, uint32_t *unsettled)
{
    const uint8_t *columns = worker->windows.columns.items;
    uint64_t *marks = worker->windows.marks.items;
    const bool diagonal = worker->scan->diagonal;
    /* The last batch is filled up with windows on the empty margin. */
    memset(origins + count, 0, WINDOW_BATCH * sizeof *origins);
    marks[count / 64] = 0;
    for (size_t i = 0; i < count; i += WINDOW_BATCH)
        load_windows(floods + i, columns, origins + i);
    for (size_t i = 0; i < count; i += WINDOW_BATCH) {
        fetch_ahead(&worker->slab, WINDOW_BATCH / 5);
        const uint64_t bits = diagonal ? flood_windows(floods + i, seed, true)
                                       : flood_windows(floods + i, seed, false);
        memcpy((uint8_t *)marks + i / 8, &bits, WINDOW_BATCH / 8);
    }
    for (size_t i = 0; i < count; i += WINDOW_BATCH)
        restore_windows(floods + i);
    return KERNEL(list_bits)(unsettled, marks, (count + 63) / 64, 0);
}

/* Floods the unsettled again, in windows that are moved by `shift`. Returns how many are left. */
ALWAYS_INLINE size_t retry(struct worker *worker, size_t count, int shift)
{
    if (count == 0)
        return 0;
    const struct windows *windows = &worker->windows;
    uint32_t *unsettled = windows->unsettled.items;
    uint32_t *origins = windows->retry_origins.items;
    uint64_t *floods = windows->retry_floods.items;
    for (size_t i = 0; i < count; i++)
        origins[i] = windows->origins.items[unsettled[i]] + (uint32_t)shift;
    const size_t left =
        flood_all(worker, origins, count, SEED_COLUMN - shift, floods, windows->retried.items);
    for (size_t i = 0; i < count; i++) {
        windows->floods.items[unsettled[i]] = floods[i];
        windows->origins.items[unsettled[i]] += (uint32_t)shift & -(uint32_t)(floods[i] != 0);
    }
    for (size_t i = 0; i < left; i++)
        unsettled[i] = unsettled[windows->retried.items[i]];
    return left;
}

/* `taken` is null if nothing is to be marked. */
static struct strip flood_strip(struct worker *worker, uint32_t top, uint32_t end, uint64_t *taken)
{
    struct windows *windows = &worker->windows;
    struct strip strip = {.top = top, .rows = MIN(rows_per_strip(worker), end - top)};
    uint64_t *marks = windows->marks.items;
    load_columns(worker, top, strip.rows);
    KERNEL(mark_seeds)(worker, top, strip.rows, marks);
    strip.specks = KERNEL(take_specks)(worker, top, strip.rows, marks, taken);

    uint32_t *origins = windows->origins.items;
    strip.seeds =
        KERNEL(list_bits)(origins, marks, strip.rows * worker->row_words, MARGIN - SEED_COLUMN);
    strip.unsettled = flood_all(worker, origins, strip.seeds, SEED_COLUMN, windows->floods.items,
                                windows->unsettled.items);
    strip.unsettled = retry(worker, strip.unsettled, RETRY_SHIFT);
    strip.unsettled = retry(worker, strip.unsettled, -RETRY_SHIFT);
    return strip;
}

ALWAYS_INLINE uint32_t seed_at(const struct worker *worker, const struct strip *strip,
                               uint32_t byte)
{
    return 64 * (uint32_t)slab_word(worker, strip->top) + byte - MARGIN;
}

ALWAYS_INLINE uint64_t window_place(const struct worker *worker, const struct strip *strip,
                                    uint32_t origin, uint64_t window)
{
    const unsigned column = lowest_bit(window & SEED_ROW * EACH_BYTE) / 8;
    const jogak_position first = seed_position(worker, seed_at(worker, strip, origin + column));
    return place_make(first.row, first.column, first.column - column + lowest_bit(window) / 8, 0);
}

/* A window that the memo does not know is transposed into a tile, and later remembered. */
static bool add_window(struct worker *worker, const struct strip *strip, uint32_t origin,
                       uint64_t window)
{
    uint64_t form = window >> 1;
    UNROLLED
    for (unsigned half = 1; half < SMALL_TILE; half *= 2) {
        const uint64_t moved =
            (form >> 7 * half ^ form) & lower_halves(8 * half) & ~lower_halves(half);
        form ^= moved | moved << 7 * half;
    }
    return add_tile(worker, SMALL_TILE, &form, window_place(worker, strip, origin, window), window);
}

/* Counting in the memo is quicker, but has to be settled with the census afterwards. */
static bool counts_in_memo(const struct worker *worker)
{
    return !worker->scan->lists_regions && (worker->bottom - worker->top) * worker->row_words > 256;
}

/* Counts the floods that the memo knows, and lists the others. Returns how many those are. */
ALWAYS_INLINE size_t count_floods(struct worker *worker, const struct strip *strip, bool in_memo,
                                  bool lists)
{
    enum { TOGETHER = 8 }; /* the last batch was filled up */
    const uint32_t *origins = worker->windows.origins.items;
    const uint64_t *floods = worker->windows.floods.items;
    struct memo *memo = worker->windows.memo.items;
    const struct census census = worker->census;
    const jogak_kind kind = worker->scan->kind;
    region_array *regions = &worker->ordered_regions;
    uint32_t *unknown = worker->windows.unknown.items;
    for (size_t first = 0, count = strip->seeds; first < count; first += TOGETHER) {
        UNROLLED
        for (size_t i = first; i < first + TOGETHER; i++) {
            const size_t slot = memo_slot(floods[i]);
            if (__builtin_expect(memo->windows[slot] != floods[i], 0)) {
                *unknown++ = (uint32_t)i;
                continue;
            }
            ++*(in_memo ? &memo->uncounted[slot]
                        : &census_shape(&census, memo->shapes[slot])->count[kind]);
            if (lists && floods[i]) {
                const uint64_t place = window_place(worker, strip, origins[i], floods[i]);
                regions->items[regions->count++] = (struct region){
                    {place | memo->orientations[slot]}, memo->shapes[slot], NO_PARTNER};
            }
        }
    }
    return (size_t)(unknown - worker->windows.unknown.items);
}

static void weigh_strip(struct worker *worker, const struct strip *strip, size_t unknown)
{
    enum { WORD_COST = 12, SEED_COST = 10, RETRY_COST = 14, REGION_COST = 90 };
    size_t known = strip->seeds - unknown;
    for (size_t i = 0; i < strip->seeds && strip->unsettled > 0; i++)
        known -= worker->windows.floods.items[i] == 0;
    for (size_t i = 0; i < SPECK_SHAPES; i++)
        known += strip->specks.counts[i];
    weigh(&worker->slab.windows, REGION_COST * known,
          WORD_COST * strip->rows * worker->row_words + SEED_COST * strip->seeds +
              RETRY_COST * strip->unsettled);
}

static bool count_strip(struct worker *worker, const struct strip *strip)
{
    const struct windows *windows = &worker->windows;
    region_array *regions = &worker->ordered_regions;
    const bool lists = worker->scan->lists_regions;
    if (lists && !RESERVE(&worker->allocator, *regions, regions->count + strip->seeds))
        return false;
    for (size_t i = 0; i < SPECK_SHAPES; i++)
        census_shape(&worker->census, strip->specks.shapes[i])->count[worker->scan->kind] +=
            strip->specks.counts[i];
    const size_t unknown = lists                    ? count_floods(worker, strip, false, true)
                           : counts_in_memo(worker) ? count_floods(worker, strip, true, false)
                                                    : count_floods(worker, strip, false, false);
    weigh_strip(worker, strip, unknown);
    for (size_t i = 0; i < unknown; i++) {
        const uint32_t flood = windows->unknown.items[i];
        if (!add_window(worker, strip, windows->origins.items[flood], windows->floods.items[flood]))
            return false;
    }
    return worker_took_steps(worker, 64 * strip->rows * worker->row_words);
}

void KERNEL(windows_finish)(struct worker *worker)
{
    if (counts_in_memo(worker))
        memo_settle(worker->windows.memo.items, &worker->census, worker->scan->kind);
}

bool KERNEL(windows_skim)(struct worker *worker, uint32_t *reached)
{
    while (*reached < worker->slab.bottom) {
        const struct strip strip = flood_strip(worker, *reached, worker->slab.bottom, NULL);
        if (strip.unsettled > 0)
            break;
        if (!count_strip(worker, &strip))
            return false;
        *reached += (uint32_t)strip.rows;
    }
    return KERNEL(tiles_count)(worker, SMALL_TILE);
}

/* Neighbouring windows overlap, and a load that overlaps a recent store has to wait for it. Every
 * fourth window is far enough away. */
static void claim_floods(const struct windows *windows, size_t count)
{
    const uint32_t *origins = windows->origins.items;
    const uint64_t *floods = windows->floods.items;
    uint8_t *claims = windows->claims.items;
    for (size_t first = 0; first < 4; first++)
        for (size_t i = first; i < count; i += 4)
            store_word(claims + origins[i], load_word(claims + origins[i]) | floods[i]);
}

/*
 * A claim is in the byte of its seed's row, and moves up a bit with each row, like the columns:
 *
 *     row of the seed     bits 1 2 3  ->  bit 1 is taken
 *     the next row        bits 0 1 2  ->  bit 1 is taken
 */
static void mark_row(const struct worker *worker, uint32_t row, uint8_t *claims)
{
    uint64_t *taken = worker->slab.taken.items + slab_word(worker, row);
    uint8_t *above = worker->windows.claims_above.items;
    for (const uint64_t *end = taken + worker->row_words; taken < end; taken++) {
        uint64_t cells = 0;
        UNROLLED
        for (int x = 0; x < 64; x += VECTOR_BYTES, above += VECTOR_BYTES, claims += VECTOR_BYTES) {
            const byte_vector all = load_vector(above) >> 1 | load_vector(claims);
            store_vector(above, all);
            store_vector(claims, (byte_vector){0});
            cells |= byte_signs((byte_vector)((word_vector)all << 6)) << x;
        }
        *taken |= cells;
    }
}

static bool pass_on_seeds(struct worker *worker, const struct strip *strip)
{
    const struct windows *windows = &worker->windows;
    u32_array *seeds = &worker->slab.seeds;
    if (!RESERVE(&worker->allocator, *seeds, seeds->count + strip->unsettled))
        return false;
    const uint32_t first = seed_at(worker, strip, SEED_COLUMN);
    for (size_t i = 0; i < strip->unsettled; i++)
        seeds->items[seeds->count + i] =
            first + windows->origins.items[windows->unsettled.items[i]];
    seeds->count += strip->unsettled;
    return true;
}

static bool mark_rows(struct worker *worker, uint32_t row, uint32_t end, bool counts)
{
    struct windows *windows = &worker->windows;
    const size_t pitch = 64 * worker->row_words;
    uint8_t *claims = windows->claims.items + MARGIN;
    memset(windows->claims.items, 0, rows_per_strip(worker) * pitch + 2 * MARGIN);
    memset(windows->claims_above.items, 0, pitch);
    while (row < end) {
        const struct strip strip =
            flood_strip(worker, row, end, worker->slab.taken.items + slab_word(worker, row));
        claim_floods(windows, strip.seeds);
        for (size_t i = 0; i < strip.rows; i++)
            mark_row(worker, row++, claims + i * pitch);
        if (counts && !(count_strip(worker, &strip) && pass_on_seeds(worker, &strip)))
            return false;
    }
    for (; row < end + WINDOW_REACH - 1; row++)
        mark_row(worker, row, claims);
    return true;
}

void KERNEL(windows_look_back)(struct worker *worker, uint32_t row)
{
    if (row > 0)
        mark_rows(worker, row - MIN(row, WINDOW_REACH - 1), row, false);
}

bool KERNEL(windows_take)(struct worker *worker, uint32_t top)
{
    return mark_rows(worker, top, worker->slab.bottom, true);
}
