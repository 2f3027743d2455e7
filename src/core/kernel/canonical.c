/*
 * The canonical form of a region that is too large for a tile: of all its allowed orientations, the
 * same one for every region of that shape, however it lies.
 *
 * Drawing each orientation to compare them is slow, so each first gets a score from the region's
 * box and lean, which turning only negates or swaps. Just those with the lowest score are
 * drawn, which is one unless the region is balanced, and the lowest drawing wins. One that the
 * census has already must be the lowest. Scores only pick an orientation, or show that a piece can
 * match no hole and need not be drawn. That two regions do match is decided by their whole forms.
 */
#include "run_forms.h"

/* A score is any mixture of what the turned region measures. */
ALWAYS_INLINE uint64_t score(const struct measures *region, unsigned orientation)
{
    uint64_t down = reverses_rows(orientation) ? -region->lean_down : region->lean_down;
    uint64_t right = reverses_columns(orientation) ? -region->lean_right : region->lean_right;
    uint64_t slant = reverses_rows(orientation) == reverses_columns(orientation) ? region->slant
                                                                                 : -region->slant;
    return slant + (transposes(orientation)
                        ? ((uint64_t)region->box.width << 44) + (right << 22) + down
                        : ((uint64_t)region->box.height << 44) + (down << 22) + right);
}

struct choice {
    uint64_t score;      /* the lowest */
    unsigned candidates; /* a bit for each orientation that has it */
};

ALWAYS_INLINE struct choice best_scored(const struct measures *region, unsigned orientations)
{
    struct choice best = {UINT64_MAX, 0};
    UNROLLED
    for (unsigned i = 0; i < orientations; i++)
        best.score = MIN(best.score, score(region, i));
    UNROLLED
    for (unsigned i = 0; i < orientations; i++)
        best.candidates |= (unsigned)(score(region, i) == best.score) << i;
    return best;
}

/* Where runs are many, a copy that is shifted by a row gives each its other two corners. */
ALWAYS_INLINE void draw_corners(const struct figure *figure, struct mapping map,
                                unsigned orientation, uint64_t *form, size_t words)
{
    enum { FEW_RUNS = 8, WORDS_PER_RUN = 8 };
    memset(form, 0, words * sizeof *form);
    if (figure->patch_count > 0) {
        KERNEL(toggle_patch_ends)(figure, map, orientation, form, words);
    } else if (figure->run_count < FEW_RUNS + words / WORDS_PER_RUN) {
        toggle_corners(figure, map, false, form);
        return;
    }
    toggle_run_ends(figure->runs, figure->run_count, map, form);
    add_shifted_self(form, words, step_length(map.down));
    if (figure->has_pillars)
        toggle_corners(figure, map, true, form);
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

/* The id of the shape that has this drawing as its form, or NO_SHAPE. */
static uint32_t find_drawing(const struct census *census, const struct shape *draft,
                             const uint64_t *form)
{
    const uint32_t hash = form_hash(form, draft->form_words);
    return (uint32_t)*census_find(census, census_home(census, hash), hash, form, draft->form_words,
                                  draft);
}

static bool draft_lowest(struct worker *worker, const struct figure *figure,
                         const struct measures *measures, unsigned candidates)
{
    const struct allocator *allocator = &worker->allocator;
    jogak_box box = measures->box;
    size_t words = figure->outlines ? outline_words(figure->outlines)
                                    : (size_t)bitmap_words(box.height, box.width);
    bool has_rivals = candidates & (candidates - 1);
    size_t room = SHAPE_HEADER_WORDS + (has_rivals ? 2 * words : words) + 1;
    if (words > UINT32_MAX ||
        !RESERVE(allocator, worker->tally.drafts, worker->tally.drafts.count + room))
        return false;
    struct shape *shape = (struct shape *)(worker->tally.drafts.items + worker->tally.drafts.count);
    shape->cells = measures->cells;
    shape->form_words = (uint32_t)words;
    const uint64_t place = place_make(box.top, measures->first_column, box.left, 0);

    unsigned best = lowest_bit(candidates);
    unsigned symmetries = 1;
    for (uint64_t *form = shape->form; candidates; form = shape->form + words) {
        unsigned orientation = lowest_bit(candidates);
        candidates &= candidates - 1;
        if (figure->outlines)
            KERNEL(draw_outlines)(figure->outlines, box, orientation, form);
        else
            draw_corners(figure, map_box(box, orientation), orientation, form, words);
        if (!worker_took_steps(worker, figure->run_count + words))
            return false;
        set_box(shape, box, orientation);
        const uint32_t id = candidates ? find_drawing(&worker->census, shape, form) : NO_SHAPE;
        if (id != NO_SHAPE)
            return count_region(worker, id, place | orientation);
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
    shape->symmetries = symmetries & 0xFF;
    shape->first = place | best;
    return KERNEL(add_draft)(worker, shape);
}

bool KERNEL(draft_shape)(struct worker *worker, const struct figure *figure,
                         const struct measures *measures)
{
    const unsigned orientations = worker->scan->orientations;
    const struct choice best = orientations == FLIPPED        ? best_scored(measures, FLIPPED)
                               : orientations == ORIENTATIONS ? best_scored(measures, ORIENTATIONS)
                                                              : best_scored(measures, 1);
    const uint64_t sketch = best.score + measures->cells * GOLDEN;
    if (!census_may_have(&worker->census, sketch)) {
        if (!worker->adds_shapes)
            return true;
        if (!jogak_census_add_sketch(&worker->allocator, &worker->census, sketch))
            return false;
    }
    return draft_lowest(worker, figure, measures, best.candidates);
}
