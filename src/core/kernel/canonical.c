/*
 * The canonical form: of all the allowed orientations of a region, the same one for every region of
 * that shape, however it lies.
 *
 * Drawing each orientation to compare them is slow, so each first gets a score from the region's
 * box and centre of mass, which turning only negates or swaps. Just those with the lowest score are
 * drawn, which is one unless the region is balanced, and the lowest drawing wins. Scores only pick
 * an orientation: whether two regions match is decided by their whole forms.
 */
#include "kernel.h"

enum { FEW_WORDS = VECTOR_WORDS };

struct measures {
    jogak_box box;
    uint64_t cells;
    uint64_t lean_down, lean_right; /* the centre of mass from the box's centre, times 2 * cells */
};

static struct measures measure(const uint64_t *runs, size_t count)
{
    uint32_t left = UINT32_MAX;
    uint32_t right = 0;
    uint64_t cells = 0;
    uint64_t rows = 0;
    uint64_t columns = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t first = run_first(runs[i]);
        uint32_t end = run_end(runs[i]);
        uint64_t length = end - first;
        left = MIN(left, first);
        right = MAX(right, end);
        cells += length;
        rows += length * run_row(runs[i]);
        columns += length * (first + end);
    }
    uint32_t top = run_row(runs[0]);
    uint32_t last = run_row(runs[count - 1]);
    return (struct measures){
        .box = {top, left, last + 1 - top, right - left},
        .cells = cells,
        .lean_down = 2 * rows - cells * (top + last),
        .lean_right = columns - cells * (left + right),
    };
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

/* Toggling the four corners of every run leaves just the corners of the region. A form of
 * FEW_WORDS is toggled in a register, since toggles in memory have to wait for each other. */
ALWAYS_INLINE void draw_small(const uint64_t *runs, size_t count, struct mapping map,
                              uint64_t *bits)
{
    word_vector form = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t row = map.start + run_row(runs[i]) * map.down;
        word_vector first = (word_vector){0} + (row + run_first(runs[i]) * map.right);
        word_vector end = (word_vector){0} + (row + run_end(runs[i]) * map.right);
        form ^= one_bit(first) ^ one_bit(end) ^ one_bit(first + map.down) ^ one_bit(end + map.down);
    }
    store_vector(bits, (byte_vector)form);
}

ALWAYS_INLINE void toggle_ends(uint64_t *bits, uint64_t run, struct mapping map)
{
    uint64_t row = map.start + run_row(run) * map.down;
    uint64_t first = row + run_first(run) * map.right;
    uint64_t end = row + run_end(run) * map.right;
    bits[first / 64] ^= UINT64_C(1) << first % 64;
    bits[end / 64] ^= UINT64_C(1) << end % 64;
}

/* A large form gets two corners of each run, and the other two from a shifted copy of itself. */
static void draw_large(const uint64_t *runs, size_t count, struct mapping map, uint64_t *bits,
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

    uint64_t shift = goes_back ? -map.down : map.down;
    size_t whole = (size_t)(shift / 64);
    for (size_t i = words - 1; i > whole; i--)
        bits[i] ^= bits[i - whole] << shift % 64 | bits[i - whole - 1] >> 1 >> ~shift % 64;
    bits[whole] ^= bits[0] << shift % 64;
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

struct shape *KERNEL(draft_shape)(struct worker *worker, const uint64_t *runs, size_t run_count)
{
    const struct allocator *allocator = &worker->allocator;
    struct measures measures = measure(runs, run_count);
    jogak_box box = measures.box;
    unsigned orientations = worker->scan->orientations;
    unsigned candidates = orientations == FLIPPED        ? best_scored(&measures, FLIPPED)
                          : orientations == ORIENTATIONS ? best_scored(&measures, ORIENTATIONS)
                                                         : 1;

    bool sparse = is_sparse(box.height, box.width, measures.cells);
    if (sparse && !jogak_corners_from_runs(allocator, &worker->corners, runs, run_count, box))
        return NULL;
    size_t words = sparse ? worker->corners.list.count
                          : (size_t)((box_points(box.height, box.width) + 63) / 64);
    bool has_rivals = candidates & (candidates - 1);
    size_t room = SHAPE_HEADER_WORDS + (has_rivals ? 2 * words : words) + FEW_WORDS;
    if (words > UINT32_MAX || !RESERVE(allocator, worker->drafts, worker->drafts.count + room))
        return NULL;
    struct shape *shape = (struct shape *)(worker->drafts.items + worker->drafts.count);

    unsigned best = lowest_bit(candidates);
    unsigned symmetries = 1;
    for (uint64_t *form = shape->form; candidates; form = shape->form + words) {
        unsigned orientation = lowest_bit(candidates);
        candidates &= candidates - 1;
        if (!sparse && words <= FEW_WORDS)
            draw_small(runs, run_count, map_box(box, orientation), form);
        else if (!sparse)
            draw_large(runs, run_count, map_box(box, orientation), form, words);
        else if (!jogak_corners_turn(allocator, &worker->corners, orientation, form))
            return NULL;
        if (!worker_took_steps(worker, run_count))
            return NULL;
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
    shape->cells = measures.cells;
    shape->symmetries = symmetries & 0xFF;
    shape->form_words = (uint32_t)words;
    shape->first = place_make(box.top, run_first(runs[0]), box.left, best);
    shape->number = shape_hash(shape);
    worker->drafts.count += shape_words(shape);
    return shape;
}
