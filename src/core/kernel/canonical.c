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

/* A form is quickest to draw with few long ribbons, but a thin one is much shorter lying flat. Only
 * equal boxes get the same rank. */
ALWAYS_INLINE uint64_t rank_of(jogak_box box)
{
    return ribbon_words(box.height) == 1 ? 0 : box.width;
}

/* A score is the turned box's rank, above any mixture of what else the turned region measures. */
ALWAYS_INLINE uint64_t score(const struct measures *region, unsigned orientation)
{
    enum { LEAN_BITS = 64 - COORDINATE_BITS };
    uint64_t down = reverses_rows(orientation) ? -region->lean_down : region->lean_down;
    uint64_t right = reverses_columns(orientation) ? -region->lean_right : region->lean_right;
    uint64_t slant = reverses_rows(orientation) == reverses_columns(orientation) ? region->slant
                                                                                 : -region->slant;
    const uint64_t lean =
        slant + (transposes(orientation) ? (right << 21) + down : (down << 21) + right);
    return rank_of(turned_box(region->box, orientation)) << LEAN_BITS |
           lean % (UINT64_C(1) << LEAN_BITS);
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

/* A shifted copy turns cells into the ends of their runs, and another turns those into corners. */
ALWAYS_INLINE void draw_corners(const struct worker *worker, const struct figure *figure,
                                struct canvas canvas)
{
    enum { FEW_RUNS = 8, WORDS_PER_RUN = 8 };
    memset(canvas.bits, 0, canvas.words * sizeof *canvas.bits);
    if (figure->patch_count > 0) {
        KERNEL(toggle_patches)(worker, figure, &canvas);
        add_shifted_copy(canvas, COLUMNS);
    } else if (figure->run_count < FEW_RUNS + canvas.words / WORDS_PER_RUN) {
        toggle_corners(figure, canvas, false);
        return;
    }
    toggle_run_ends(figure, canvas);
    add_shifted_copy(canvas, ROWS);
    if (figure->has_pillars)
        toggle_corners(figure, canvas, true);
}

ALWAYS_INLINE void draw(const struct worker *worker, const struct figure *figure, jogak_box box,
                        unsigned orientation, const struct shape *draft, uint64_t *form)
{
    if (figure->outlines)
        KERNEL(draw_outlines)(figure->outlines, box, orientation, form);
    else
        draw_corners(worker, figure,
                     (struct canvas){form, draft->form_words, (size_t)ribbon_words(draft->height),
                                     orientation, map_box(box, orientation)});
}

/* The id of the shape that has this drawing as its form, or NO_SHAPE. */
static uint32_t find_drawing(const struct census *census, const struct shape *draft,
                             const uint64_t *form)
{
    const uint32_t hash = form_hash(form, draft->form_words);
    return (uint32_t)*census_find(census, census_home(census, hash), hash, form, draft->form_words,
                                  draft);
}

/* Describes the shape at the end of worker->tally.drafts, with room for so many drawings. Null if
 * memory ran out. */
static struct shape *start_draft(struct worker *worker, const struct figure *figure, uint64_t cells,
                                 jogak_box box, unsigned drawings)
{
    static_assert(CANVAS_MARGIN <= SHAPE_HEADER_WORDS, "the header is the first margin");
    u64_array *drafts = &worker->tally.drafts;
    const uint64_t words =
        figure->outlines ? outline_words(figure->outlines) : bitmap_words(box.height, box.width);
    if (words > UINT32_MAX ||
        !RESERVE(&worker->allocator, *drafts,
                 drafts->count + SHAPE_HEADER_WORDS + drawings * (size_t)words + CANVAS_MARGIN))
        return nullptr;
    struct shape *draft = (struct shape *)(drafts->items + drafts->count);
    draft->cells = cells;
    draft->height = box.height;
    draft->width = box.width & COORDINATE_MASK;
    draft->form_words = (uint32_t)words;
    return draft;
}

static bool draft_lowest(struct worker *worker, const struct figure *figure,
                         const struct measures *measures, unsigned candidates)
{
    const jogak_box box = measures->box;
    const uint64_t place = place_make(box.top, measures->first_column, box.left, 0);
    unsigned best = lowest_bit(candidates);
    struct shape *draft = start_draft(worker, figure, measures->cells, turned_box(box, best),
                                      candidates & (candidates - 1) ? 2 : 1);
    if (!draft)
        return false;
    const size_t words = draft->form_words;
    unsigned symmetries = 1;
    while (candidates) {
        const unsigned orientation = lowest_bit(candidates);
        const bool is_first = orientation == best;
        uint64_t *form = is_first ? draft->form : draft->form + words;
        candidates &= candidates - 1;
        draw(worker, figure, box, orientation, draft, form);
        if (!worker_took_steps(worker, figure->run_count + words))
            return false;
        const uint32_t id = candidates ? find_drawing(&worker->census, draft, form) : NO_SHAPE;
        if (id != NO_SHAPE)
            return count_region(worker, id, place | orientation);
        if (is_first)
            continue;
        const int order = memcmp(form, draft->form, words * sizeof *form);
        if (order == 0) {
            symmetries |= 1U << orientation_compose(orientation_inverse(best), orientation);
        } else if (order < 0) {
            memcpy(draft->form, form, words * sizeof *form);
            best = orientation;
            symmetries = 1;
        }
    }
    draft->symmetries = symmetries & 0xFF;
    draft->first = place | best;
    return KERNEL(add_draft)(worker, draft);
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
