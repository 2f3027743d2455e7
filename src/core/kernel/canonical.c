/*
 * The canonical form of a region that is too large for a tile: of all its allowed orientations, the
 * same one for every region of that shape, however it lies.
 *
 * Drawing each orientation to compare them is slow, so each first gets a score from the region's
 * box and centre of mass, which turning only negates or swaps. Just those with the lowest score are
 * drawn, which is one unless the region is balanced, and the lowest drawing wins. Scores only pick
 * an orientation: whether two regions match is decided by their whole forms.
 */
#include "forms.h"
#include "strands.h"
#include "tiles.h"

/* A region's cells: outlines, a plane, or else runs. */
struct figure {
    const struct outlines *outlines;
    const struct plane *plane;
    const uint64_t *runs;
    size_t run_count;
    bool has_pillars;
};

/* A pillar's inner rows are those above its last run, less those down to its first. */
static void add_pillars(struct sums *sums, const uint64_t *runs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t sign = runs[i] & RUN_GOES_UP ? 1 : runs[i] & RUN_GOES_DOWN ? UINT64_MAX : 0;
        uint64_t rows = run_row(runs[i]) + !(runs[i] & RUN_GOES_UP);
        uint64_t length = sign * (run_end(runs[i]) - run_first(runs[i]));
        sums->cells += length * rows;
        sums->rows += length * (rows * (rows - 1) / 2);
        sums->double_columns += length * rows * (run_first(runs[i]) + run_end(runs[i]));
    }
}

ALWAYS_INLINE struct measures measure_runs(const uint64_t *runs, size_t count, uint64_t *all_flags)
{
    struct sums sums = {.first = {run_row(runs[0]), run_first(runs[0])},
                        .last_row = run_row(runs[count - 1]),
                        .left = UINT32_MAX};
    uint64_t flags = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t first = run_first(runs[i]);
        uint32_t end = run_end(runs[i]);
        uint64_t length = end - first;
        flags |= runs[i];
        sums.left = MIN(sums.left, first);
        sums.right = MAX(sums.right, end);
        sums.cells += length;
        sums.rows += length * run_row(runs[i]);
        sums.double_columns += length * (first + end);
    }
    *all_flags = flags;
    if (flags & RUN_GOES_UP)
        add_pillars(&sums, runs, count);
    return measures_of(&sums);
}

/* A score is any mixture of what the turned region measures. */
ALWAYS_INLINE uint64_t score(const struct measures *region, unsigned orientation)
{
    uint64_t down = reverses_rows(orientation) ? -region->lean_down : region->lean_down;
    uint64_t right = reverses_columns(orientation) ? -region->lean_right : region->lean_right;
    return transposes(orientation) ? ((uint64_t)region->box.width << 44) + (right << 22) + down
                                   : ((uint64_t)region->box.height << 44) + (down << 22) + right;
}

/* A bit for each orientation that has the lowest score. */
ALWAYS_INLINE unsigned best_scored(const struct measures *region, unsigned orientations)
{
    uint64_t lowest = UINT64_MAX;
    unsigned best = 0;
    UNROLLED
    for (unsigned i = 0; i < orientations; i++)
        lowest = MIN(lowest, score(region, i));
    UNROLLED
    for (unsigned i = 0; i < orientations; i++)
        best |= (unsigned)(score(region, i) == lowest) << i;
    return best;
}

/* Where the grid point [row, column] lands in a form: any orientation is a start and two steps.
 * Unsigned arithmetic wraps, so a step may go back. */
struct mapping {
    uint64_t start, down, right;
};

ALWAYS_INLINE struct mapping map_box(jogak_box box, unsigned orientation)
{
    uint64_t down = transposes(orientation) ? 1 : box.width + 1;
    uint64_t right = transposes(orientation) ? box.height + 1 : 1;
    uint64_t rows_back = -(uint64_t)reverses_rows(orientation);
    uint64_t columns_back = -(uint64_t)reverses_columns(orientation);
    uint64_t start = (box.height * down & rows_back) + (box.width * right & columns_back);
    down = (down ^ rows_back) - rows_back;
    right = (right ^ columns_back) - columns_back;
    return (struct mapping){start - box.top * down - box.left * right, down, right};
}

ALWAYS_INLINE void toggle_ends(uint64_t *bits, uint64_t run, struct mapping map)
{
    uint64_t row = map.start + run_row(run) * map.down;
    uint64_t first = row + run_first(run) * map.right;
    uint64_t end = row + run_end(run) * map.right;
    bits[first / 64] ^= UINT64_C(1) << first % 64;
    bits[end / 64] ^= UINT64_C(1) << end % 64;
}

/* Toggling the four corners of every run leaves just the corners of the region. Two are toggled
 * directly, and the other two come from a shifted copy of the form. */
static void draw_runs(const uint64_t *runs, size_t count, struct mapping map, uint64_t *bits,
                      size_t words)
{
    bool goes_back = map.down >> 63;
    map.start += goes_back ? map.down : 0;
    memset(bits, 0, words * sizeof *bits);
    /* Neighbouring runs toggle the same word, so four distant stretches take turns. */
    size_t quarter = count / 4;
    for (size_t i = 0; i < quarter; i++) {
        UNROLLED
        for (size_t part = 0; part < 4; part++)
            toggle_ends(bits, runs[part * quarter + i], map);
    }
    for (size_t i = 4 * quarter; i < count; i++)
        toggle_ends(bits, runs[i], map);

    add_shifted_self(bits, words, goes_back ? -map.down : map.down);
}

static void draw_with_pillars(const uint64_t *runs, size_t count, struct mapping map,
                              uint64_t *bits, size_t words)
{
    const struct mapping below = {map.start + map.down, map.down, map.right};
    memset(bits, 0, words * sizeof *bits);
    for (size_t i = 0; i < count; i++) {
        if (!(runs[i] & RUN_GOES_UP))
            toggle_ends(bits, runs[i], map);
        if (!(runs[i] & RUN_GOES_DOWN))
            toggle_ends(bits, runs[i], below);
    }
}

static void draw_from_plane(const struct worker *worker, const struct plane *plane, jogak_box box,
                            unsigned orientation, uint64_t *form, size_t words)
{
    bool rows_back = reverses_rows(orientation);
    bool columns_back = reverses_columns(orientation);
    if (transposes(orientation)) {
        plane = &worker->sea.transposed;
        box = (jogak_box){box.left, 0, box.width, box.height};
        SWAP(bool, rows_back, columns_back);
    }
    KERNEL(draw_plane)(plane, box, rows_back, columns_back, form, words);
}

ALWAYS_INLINE void draw(const struct worker *worker, const struct figure *figure, jogak_box box,
                        unsigned orientation, uint64_t *form, size_t words)
{
    if (figure->outlines)
        KERNEL(draw_outlines)(figure->outlines, box, orientation, form);
    else if (figure->plane)
        draw_from_plane(worker, figure->plane, box, orientation, form, words);
    else if (figure->has_pillars)
        draw_with_pillars(figure->runs, figure->run_count, map_box(box, orientation), form, words);
    else
        draw_runs(figure->runs, figure->run_count, map_box(box, orientation), form, words);
}

static void set_box(struct shape *shape, jogak_box box, unsigned orientation)
{
    shape->height = transposes(orientation) ? box.width : box.height;
    shape->width = (transposes(orientation) ? box.height : box.width) & COORDINATE_MASK;
}

/* Orders the forms of one region: first by height, in case unequal boxes scored the same. */
static int compare_forms(jogak_box box, unsigned a, const uint64_t *form_a, unsigned b,
                         const uint64_t *form_b, size_t words)
{
    if (transposes(a) != transposes(b) && box.height != box.width)
        return transposes(a) == (box.width < box.height) ? -1 : 1;
    return memcmp(form_a, form_b, words * sizeof *form_a);
}

static bool tally(struct worker *worker, const struct figure *figure,
                  const struct measures *measures)
{
    const struct allocator *allocator = &worker->allocator;
    jogak_box box = measures->box;
    unsigned orientations = worker->scan->orientations;
    unsigned candidates = orientations == FLIPPED        ? best_scored(measures, FLIPPED)
                          : orientations == ORIENTATIONS ? best_scored(measures, ORIENTATIONS)
                                                         : 1;

    enum { TRANSPOSING = 0xAA };
    if (figure->plane && candidates & TRANSPOSING &&
        !KERNEL(transpose_plane)(allocator, figure->plane, box, &worker->sea.transposed))
        return false;
    size_t words = figure->outlines ? figure->outlines->form_words
                                    : (size_t)bitmap_words(box.height, box.width);
    bool has_rivals = candidates & (candidates - 1);
    size_t room = SHAPE_HEADER_WORDS + (has_rivals ? 2 * words : words) + 1;
    if (words > UINT32_MAX || !RESERVE(allocator, worker->drafts, worker->drafts.count + room))
        return false;
    struct shape *shape = (struct shape *)(worker->drafts.items + worker->drafts.count);

    unsigned best = lowest_bit(candidates);
    unsigned symmetries = 1;
    for (uint64_t *form = shape->form; candidates; form = shape->form + words) {
        unsigned orientation = lowest_bit(candidates);
        candidates &= candidates - 1;
        draw(worker, figure, box, orientation, form, words);
        if (!worker_took_steps(worker, figure->run_count + words))
            return false;
        if (form == shape->form)
            continue;
        int order = compare_forms(box, orientation, form, best, shape->form, words);
        if (order == 0) {
            symmetries |= 1U << orientation_compose(orientation_inverse(best), orientation);
        } else if (order < 0) {
            memcpy(shape->form, form, words * sizeof *form);
            best = orientation;
            symmetries = 1;
        }
    }

    set_box(shape, box, best);
    shape->cells = measures->cells;
    shape->symmetries = symmetries & 0xFF;
    shape->form_words = (uint32_t)words;
    shape->first = place_make(box.top, measures->first_column, box.left, best);
    shape->hash = form_hash(shape->form, words);
    return KERNEL(tally_draft)(worker, shape);
}

ALWAYS_INLINE bool tally_tile(struct worker *worker, const struct figure *figure,
                              const struct measures *measures, unsigned side)
{
    const jogak_box box = measures->box;
    uint64_t form[LARGE_TILE_WORDS];
    clear_vectors(form, LARGE_TILE_WORDS / VECTOR_WORDS);
    for (const uint64_t *run = figure->runs; run < figure->runs + figure->run_count; run++) {
        const uint64_t cells = (UINT64_C(1) << (run_end(*run) - box.left)) -
                               (UINT64_C(1) << (run_first(*run) - box.left));
        unsigned row = run_row(*run) - box.top;
        do
            form[row * side / 64] |= cells << row * side % 64;
        while (*run & RUN_GOES_UP && !(tile_row(form, side, --row) & cells));
    }
    return add_tile(worker, side, form, place_make(box.top, measures->first_column, box.left, 0),
                    0);
}

/* Turning changes nothing that decides between the forms, so equal shapes are stored alike. */
static bool is_sparse(const struct measures *measures)
{
    const jogak_box box = measures->box;
    return box_points(box.height, box.width) > SPARSE_RATIO * measures->cells + SPARSE_POINTS &&
           !tile_side(box.height, box.width);
}

ALWAYS_INLINE bool tally_cells(struct worker *worker, const uint64_t *runs, size_t run_count,
                               uint64_t flags, const struct measures *measures)
{
    const struct figure figure = {
        .runs = runs, .run_count = run_count, .has_pillars = flags & RUN_GOES_UP};
    const unsigned side = tile_side(measures->box.height, measures->box.width);
    return side == SMALL_TILE    ? tally_tile(worker, &figure, measures, SMALL_TILE)
           : side == MIDDLE_TILE ? tally_tile(worker, &figure, measures, MIDDLE_TILE)
           : side == LARGE_TILE  ? tally_tile(worker, &figure, measures, LARGE_TILE)
                                 : tally(worker, &figure, measures);
}

static bool tally_unfolded(struct worker *worker, const uint64_t *runs, size_t run_count)
{
    u64_array *unfolded = &worker->harvest.unfolded;
    unfolded->count = 0;
    for (size_t i = 0; i < run_count; i++) {
        if (!RESERVE(&worker->allocator, *unfolded, unfolded->count + STRAND_MOVES))
            return false;
        if (runs[i] & RUN_IS_STRAND)
            unfold_strand(worker, runs[i], unfolded->items + unfolded->count);
        else
            unfolded->items[unfolded->count] = runs[i];
        unfolded->count += run_rows(runs[i]);
    }
    uint64_t flags;
    const struct measures measures = measure_runs(unfolded->items, unfolded->count, &flags);
    return tally_cells(worker, unfolded->items, unfolded->count, flags, &measures);
}

bool KERNEL(tally_runs)(struct worker *worker, const uint64_t *runs, size_t run_count)
{
    uint64_t flags;
    const struct measures measures = measure_runs(runs, run_count, &flags);
    if (flags & RUN_IS_STRAND || is_sparse(&measures)) {
        struct outlines *outlines = &worker->outlines;
        if (!KERNEL(trace_outlines)(worker, runs, run_count))
            return false;
        const struct measures traced = KERNEL(measure_outlines)(outlines);
        if (is_sparse(&traced) &&
            outlines->form_words < bitmap_words(traced.box.height, traced.box.width))
            return KERNEL(encode_outlines)(&worker->allocator, outlines) &&
                   tally(worker, &(struct figure){.outlines = outlines}, &traced);
    }
    return flags & RUN_IS_STRAND ? tally_unfolded(worker, runs, run_count)
                                 : tally_cells(worker, runs, run_count, flags, &measures);
}

/* A plane has more runs than any tile can hold. */
bool KERNEL(tally_plane)(struct worker *worker, const struct plane *plane)
{
    const struct measures measures = KERNEL(measure_plane)(plane);
    if (!is_sparse(&measures))
        return tally(worker, &(struct figure){.plane = plane}, &measures);
    u64_array *runs = &worker->harvest.unfolded;
    return KERNEL(list_plane_runs)(worker, plane, runs) &&
           KERNEL(tally_runs)(worker, runs->items, runs->count);
}
