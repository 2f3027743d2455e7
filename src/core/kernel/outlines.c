/* Drawing the form of a region that is given by its outlines (see ../outline.h). */
#include "forms.h"

/* Which of the region's axes becomes each of the form's, and whether it is mirrored. */
struct view {
    unsigned axes[AXES];
    bool mirrors[AXES];
    bool backward; /* in a mirror the region would be on an outline's right */
};

static struct view view_of(unsigned orientation)
{
    const bool reverses[AXES] = {reverses_rows(orientation), reverses_columns(orientation)};
    const unsigned down = transposes(orientation) ? COLUMNS : ROWS;
    const unsigned across = transposes(orientation) ? ROWS : COLUMNS;
    return (struct view){{down, across}, {reverses[down], reverses[across]}, orientation & FLIPPED};
}

static const struct extreme *top_of(const struct outline *outline, const struct view *view)
{
    return &outline->extremes[view->axes[ROWS]][view->mirrors[ROWS] ? HIGHEST : LOWEST];
}

/* Where one of the form's lists starts in the outline's. As traced, move n to a row comes before
 * move n to a column, and that before move n + 1 to a row. Backward, it is the other way round. */
static uint32_t start_of(const struct outline *outline, const struct view *view, unsigned axis)
{
    const struct extreme *top = top_of(outline, view);
    uint32_t start = view->backward ? top->arrival : top->departure;
    if (axis == COLUMNS && view->axes[ROWS] == COLUMNS)
        start++;
    if (axis == COLUMNS && view->backward)
        start += outline->length - 1;
    return start % outline->length;
}

static uint32_t sum_moves(const int8_t *moves, size_t count)
{
    enum { BIAS = 0x80 };
    word_vector sums = {};
    size_t i = 0;
    for (; i + VECTOR_BYTES <= count; i += VECTOR_BYTES)
        sums += sum_bytes(load_vector(moves + i) ^ BIAS);
    int32_t sum = (int32_t)(sum_words(sums) - BIAS * i);
    for (; i < count; i++)
        sum += moves[i];
    return (uint32_t)sum;
}

/* The grid point at which the outline starts in the form. */
static jogak_position start_point(const struct outlines *outlines, const struct outline *outline,
                                  const struct view *view)
{
    const unsigned across = view->axes[COLUMNS];
    uint32_t point[AXES];
    point[view->axes[ROWS]] = top_of(outline, view)->coordinate;
    point[across] =
        outline->origin[across] +
        sum_moves(outlines->moves[across].items + outline->first, start_of(outline, view, COLUMNS));
    return (jogak_position){point[ROWS], point[COLUMNS]};
}

/* A heap sort, since qsort may allocate. */
static void sort_words(uint64_t *words, size_t count)
{
    for (size_t root = count / 2; count > 1;) {
        if (root > 0) {
            root--;
        } else {
            count--;
            SWAP(words[0], words[count]);
        }
        for (size_t parent = root, child; (child = 2 * parent + 1) < count; parent = child) {
            child += child + 1 < count && words[child + 1] > words[child];
            if (words[parent] > words[child])
                break;
            SWAP(words[parent], words[child]);
        }
    }
}

static void copy_moves(int8_t *restrict to, const int8_t *from, size_t count, bool backward,
                       bool negated)
{
    const int8_t sign = (int8_t)-negated;
    if (backward)
        for (size_t i = 0; i < count; i++)
            to[i] = (int8_t)((from[count - 1 - i] ^ sign) - sign);
    else
        for (size_t i = 0; i < count; i++)
            to[i] = (int8_t)((from[i] ^ sign) - sign);
}

static void write_list(int8_t *to, const struct outlines *outlines, const struct outline *outline,
                       const struct view *view, unsigned axis)
{
    const int8_t *from = outlines->moves[view->axes[axis]].items + outline->first;
    const size_t start = start_of(outline, view, axis);
    const size_t rest = outline->length - start;
    const bool backward = view->backward;
    const bool negated = backward != view->mirrors[axis];
    copy_moves(to + (backward ? start : 0), from + start, rest, backward, negated);
    copy_moves(to + (backward ? 0 : rest), from, start, backward, negated);
}

void KERNEL(draw_outlines)(const struct outlines *outlines, jogak_box box, unsigned orientation,
                           uint64_t *form)
{
    const struct view view = view_of(orientation);
    const struct mapping map = map_box(box, orientation);
    const uint64_t pitch = turned_box(box, orientation).width + 1;
    const size_t count = outlines->list.count;
    form[0] = count;
    form[outline_words(outlines) - 1] = 0;

    /* Until they are sorted, the labels have each outline's number in place of its length. */
    uint64_t *labels = form + 1;
    for (size_t i = 0; i < count; i++) {
        const jogak_position start = start_point(outlines, &outlines->list.items[i], &view);
        const uint64_t corner = map_point(map, start.row, start.column);
        const uint64_t point = corner_row(corner) * pitch + corner_column(corner);
        labels[i] = point << OUTLINE_LENGTH_BITS | i;
    }
    sort_words(labels, count);

    int8_t *moves = (int8_t *)(labels + count);
    for (size_t i = 0; i < count; i++) {
        const struct outline *outline = &outlines->list.items[labels[i] & MAX_OUTLINE_LENGTH];
        labels[i] = (labels[i] & ~(uint64_t)MAX_OUTLINE_LENGTH) | outline->length;
        for (unsigned axis = 0; axis < AXES; axis++, moves += outline->length)
            write_list(moves, outlines, outline, &view, axis);
    }
}
