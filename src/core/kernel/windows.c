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
 * Where many do not, the retries may settle too few, and then they rest.
 */
#include "windows.h"

#include "flood.h"

enum { RETRY_SHIFT = 2 };

bool KERNEL(windows_start)(struct worker *worker)
{
    const struct allocator *allocator = &worker->allocator;
    struct windows *windows = &worker->windows;
    const size_t pitch = 64 * worker->row_words;
    const size_t cells = rows_per_strip(worker) * pitch;
    const size_t seeds = cells / 2 + WINDOW_BATCH + LIST_SLACK;
    if (!RESERVE(allocator, windows->columns, cells + 2 * STRIP_MARGIN) ||
        !RESERVE(allocator, windows->claims, cells + 2 * STRIP_MARGIN) ||
        !RESERVE(allocator, windows->claims_above, pitch) ||
        !RESERVE(allocator, windows->origins, seeds) ||
        !RESERVE(allocator, windows->floods, seeds) ||
        !RESERVE(allocator, windows->unsettled, seeds) ||
        !RESERVE(allocator, windows->unknown, seeds) ||
        !RESERVE(allocator, windows->retried, seeds) ||
        !RESERVE(allocator, windows->retry_origins, seeds) ||
        !RESERVE(allocator, windows->retry_floods, seeds))
        return false;
    memset(windows->columns.items, 0, STRIP_MARGIN);
    windows->last_columns = nullptr;
    return true;
}

/* One row's bytes are those of the row above, moved up a bit, with a new row at the bottom. Each
 * row's are written `pitch` bytes after the last. */
ALWAYS_INLINE void push_rows(uint8_t *columns, size_t pitch, const uint8_t *above,
                             const uint64_t *rows, size_t count, size_t row_words)
{
    enum { PER_WORD = sizeof(uint64_t) / VECTOR_WORDS };
    for (size_t word = 0; word < row_words; word++) {
        byte_vector bytes[PER_WORD];
        UNROLLED
        for (size_t i = 0; i < PER_WORD; i++)
            bytes[i] = load_vector(above + 64 * word + i * VECTOR_BYTES);
        for (size_t row = 0; row < count; row++) {
            const uint8_t *cells = (const uint8_t *)(rows + row * row_words + word);
            UNROLLED
            for (size_t i = 0; i < PER_WORD; i++) {
                bytes[i] =
                    average(bytes[i] & (uint8_t)~ROW_ABOVE, spread_bits(cells + i * VECTOR_WORDS));
                store_vector(columns + row * pitch + 64 * word + i * VECTOR_BYTES, bytes[i]);
            }
        }
    }
}

static void load_columns(struct worker *worker, uint32_t top, size_t rows)
{
    struct windows *windows = &worker->windows;
    const size_t row_words = worker->row_words;
    const size_t pitch = 64 * row_words;
    const uint64_t *first = slab_row(worker, top);
    uint8_t *columns = windows->columns.items + STRIP_MARGIN;
    const uint8_t *above = windows->last_columns;
    if (!above || windows->next_row != top) {
        above = memset(columns, 0, pitch);
        push_rows(columns, 0, above, first - row_words, 1 + WINDOW_REACH, row_words);
    }
    push_rows(columns, pitch, above, first + WINDOW_REACH * row_words, rows, row_words);
    memset(columns + rows * pitch, 0, STRIP_MARGIN);
    windows->last_columns = columns + (rows - 1) * pitch;
    windows->next_row = top + (uint32_t)rows;
}

/* Lists the floods that are unsettled, and returns how many there are. */
ALWAYS_INLINE size_t flood_all(struct worker *worker, uint32_t *origins, size_t count, int seed,
                               uint64_t *floods, uint32_t *unsettled)
{
    const uint8_t *columns = worker->windows.columns.items;
    uint64_t *marks = worker->scratch.bits.items;
    const bool diagonal = worker->scan->diagonal;
    /* The last batch is filled up with windows on the empty margin. */
    clear_vectors(origins + count, WINDOW_BATCH / VECTOR_INTS);
    marks[count / 64] = 0;
    /* In three loops, since one would be too long for the processor to overlap its turns. */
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

/* The floods alone take long enough to fetch a grid of bytes, but not one of ints. */
static void fetch_ints_ahead(struct worker *worker)
{
    if (worker->scan->grid->layout == JOGAK_INT_ROWS)
        fetch_ahead(&worker->slab, 24);
}

static struct strip flood_strip(struct worker *worker, uint32_t top, uint32_t end, bool claims)
{
    struct windows *windows = &worker->windows;
    struct strip strip = {.top = top, .rows = MIN(rows_per_strip(worker), end - top)};
    uint64_t *marks = worker->scratch.bits.items;
    uint64_t *taken = claims ? worker->slab.taken.items + slab_word(worker, top) : nullptr;
    fetch_ints_ahead(worker);
    KERNEL(mark_seeds)(worker, top, strip.rows, marks);
    fetch_ints_ahead(worker);
    strip.specks = KERNEL(take_specks)(worker, top, strip.rows, marks, taken);

    fetch_ints_ahead(worker);
    uint32_t *origins = windows->origins.items;
    strip.seeds = strip.floods = KERNEL(list_bits)(origins, marks, strip.rows * worker->row_words,
                                                   STRIP_MARGIN - SEED_COLUMN);
    if (strip.floods == 0)
        return strip;
    fetch_ints_ahead(worker);
    load_columns(worker, top, strip.rows);
    fetch_ints_ahead(worker);
    strip.unsettled = flood_all(worker, origins, strip.floods, SEED_COLUMN, windows->floods.items,
                                windows->unsettled.items);
    return strip;
}

static void retry_strip(struct worker *worker, struct strip *strip)
{
    enum { RETRY_COST = 12, SETTLING_GAIN = 50 };
    const size_t first = strip->unsettled;
    const size_t second = retry(worker, first, RETRY_SHIFT);
    strip->unsettled = retry(worker, second, -RETRY_SHIFT);
    weigh(&worker->slab.retries, SETTLING_GAIN * (first - strip->unsettled),
          RETRY_COST * (first + second));
}

static bool count_strip(struct worker *worker, const struct strip *strip)
{
    enum {
        WORD_COST = 12,
        FLOOD_COST = 10,
        UNSETTLED_COST = 14,
        KNOWN_GAIN = 90,
        UNKNOWN_GAIN = 25
    };
    const size_t words = strip->rows * worker->row_words;
    size_t known;
    size_t unknown;
    if (!KERNEL(recognise_strip)(worker, strip, &known, &unknown))
        return false;
    /* Skimming a blank strip is nearly free. */
    if (strip->floods > 0 || worker->slab.has_marks)
        weigh(&worker->slab.windows, KNOWN_GAIN * known + UNKNOWN_GAIN * unknown,
              WORD_COST * words + FLOOD_COST * strip->seeds + UNSETTLED_COST * strip->unsettled);
    return worker_took_steps(worker, 64 * words);
}

bool KERNEL(windows_skim)(struct worker *worker, uint32_t *reached)
{
    while (*reached < worker->slab.bottom) {
        struct strip strip = flood_strip(worker, *reached, worker->slab.bottom, false);
        retry_strip(worker, &strip);
        if (strip.unsettled > 0)
            break;
        if (!count_strip(worker, &strip))
            return false;
        *reached += (uint32_t)strip.rows;
    }
    return true;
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

/* It leaves a batch of zeros after the others, as flood_all does. */
static void drop_empty_floods(const struct worker *worker, struct strip *strip)
{
    uint64_t *floods = worker->windows.floods.items;
    uint32_t *origins = worker->windows.origins.items;
    uint64_t *marks = worker->scratch.bits.items;
    uint32_t *sources = worker->scratch.positions.items;
    const size_t count = strip->floods;
    marks[count / 64] = 0;
    for (size_t i = 0; i < count; i += 8) {
        uint64_t empty = 0;
        UNROLLED
        for (size_t lane = 0; lane < 8; lane += VECTOR_WORDS)
            empty |= word_signs((word_vector)((word_vector)load_vector(floods + i + lane) == 0))
                     << lane;
        ((uint8_t *)marks)[i / 8] = (uint8_t)~empty;
    }
    const size_t kept = KERNEL(list_bits)(sources, marks, (count + 63) / 64, 0);
    for (size_t i = 0; i < kept; i++) {
        floods[i] = floods[sources[i]];
        origins[i] = origins[sources[i]];
    }
    clear_vectors(floods + kept, WINDOW_BATCH / VECTOR_WORDS);
    strip->floods = kept;
}

static bool claim_rows(struct worker *worker, uint32_t row, uint32_t end, bool retries, bool counts)
{
    KERNEL(claims_start)(worker);
    while (row < end) {
        struct strip strip = flood_strip(worker, row, end, true);
        if (retries)
            retry_strip(worker, &strip);
        if (counts && !pass_on_seeds(worker, &strip))
            return false;
        if (4 * strip.unsettled > strip.seeds)
            drop_empty_floods(worker, &strip);
        KERNEL(claim_strip)(worker, &strip);
        if (counts && !count_strip(worker, &strip))
            return false;
        row += (uint32_t)strip.rows;
    }
    KERNEL(claims_finish)(worker, end);
    return true;
}

void KERNEL(windows_look_back)(struct worker *worker, uint32_t row)
{
    if (row > 0)
        claim_rows(worker, row - MIN(row, WINDOW_REACH - 1), row, true, false);
}

bool KERNEL(windows_take)(struct worker *worker, uint32_t top, bool retries)
{
    return claim_rows(worker, top, worker->slab.bottom, retries, true);
}
