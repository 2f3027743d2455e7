/* Measuring and drawing a region that is given by its outlines (see ../outline.h). */
#include "forms.h"
#include "strands.h"

static const uint32_t *coordinates(const struct outlines *outlines, const struct outline *outline,
                                   unsigned axis)
{
    return outlines->coordinates[axis].items + outline->first;
}

ALWAYS_INLINE uint32_t distance(uint32_t from, uint32_t to)
{
    const int32_t move = (int32_t)(to - from);
    return (uint32_t)(move < 0 ? -move : move);
}

struct totals {
    uint64_t length, coordinates[AXES];
    uint32_t area; /* to the left of the right sides, less that to the left of the left ones */
    uint32_t move_bits;
};

static void measure_outline(const struct outlines *outlines, struct outline *outline,
                            struct totals *totals)
{
    /* So many coordinates can be added in 32 bits. */
    enum { PART = 1 << (32 - COORDINATE_BITS) };
    const uint32_t *rows = coordinates(outlines, outline, ROWS);
    const uint32_t *columns = coordinates(outlines, outline, COLUMNS);
    uint32_t top = UINT32_MAX, bottom = 0, left = UINT32_MAX, right = 0;
    uint32_t area = 0, move_bits = 0;
    for (size_t first = 0; first < outline->length; first += PART) {
        const size_t end = MIN(first + PART, outline->length);
        uint32_t row_sum = 0, column_sum = 0;
        for (size_t i = first; i < end; i++) {
            top = MIN(top, rows[i]);
            bottom = MAX(bottom, rows[i]);
            left = MIN(left, columns[i]);
            right = MAX(right, columns[i]);
            area += columns[i] * (rows[i] - rows[i + 1]);
            move_bits |= distance(rows[i + 1], rows[i]) | distance(columns[i + 1], columns[i]);
            row_sum += rows[i];
            column_sum += columns[i];
        }
        totals->coordinates[ROWS] += row_sum;
        totals->coordinates[COLUMNS] += column_sum;
    }
    totals->length += outline->length;
    totals->area += area;
    totals->move_bits |= move_bits;
    const uint32_t extremes[AXES][2] = {{top, bottom}, {left, right}};
    memcpy(outline->extremes, extremes, sizeof extremes);
}

/* The lean is that of the corners, which serves as well as that of the cells. */
struct measures KERNEL(measure_outlines)(struct outlines *outlines)
{
    struct totals totals = {0};
    for (size_t i = 0; i < outlines->list.count; i++)
        measure_outline(outlines, &outlines->list.items[i], &totals);
    const uint64_t length = totals.length;
    outlines->digits = highest_bit(totals.move_bits) / MOVE_DIGIT_BITS + 1;
    outlines->form_words =
        (size_t)(1 + outlines->list.count + (AXES * length * outlines->digits + 7) / 8);

    /* The first outline starts at the first cell, so it is the outer one, and ends there too. */
    const struct outline *outer = outlines->list.items;
    const uint32_t *rows = outer->extremes[ROWS];
    const uint32_t *columns = outer->extremes[COLUMNS];
    return (struct measures){
        .box = {rows[0], columns[0], rows[1] - rows[0], columns[1] - columns[0]},
        .first_column = coordinates(outlines, outer, COLUMNS)[outer->length - 1],
        .cells = (uint64_t)(totals.area - 1) + 1, /* the most cells wrap round to 0 */
        .lean_down = 2 * totals.coordinates[ROWS] - length * (rows[0] + rows[1]),
        .lean_right = 2 * totals.coordinates[COLUMNS] - length * (columns[0] + columns[1]),
    };
}

static int8_t *moves_of(const struct outlines *outlines, const struct outline *outline,
                        unsigned axis)
{
    return outlines->moves.items +
           (AXES * outline->first + axis * outline->length) * outlines->digits;
}

static void encode(int8_t *restrict moves, const uint32_t *list, size_t length, unsigned digits)
{
    if (digits == 1) {
        write_short_moves(moves, list, list + 1, length);
        return;
    }
    for (unsigned digit = 0; digit < digits; digit++, moves += length) {
        for (size_t i = 0; i < length; i++) {
            const uint32_t value =
                distance(list[i], list[i + 1]) >> MOVE_DIGIT_BITS * digit & INT8_MAX;
            moves[i] = (int8_t)((int32_t)(list[i + 1] - list[i]) < 0 ? -value : value);
        }
    }
}

bool KERNEL(encode_outlines)(const struct allocator *allocator, struct outlines *outlines)
{
    const struct outline *last = &outlines->list.items[outlines->list.count - 1];
    if (!RESERVE(allocator, outlines->moves,
                 AXES * (last->first + last->length) * outlines->digits + VECTOR_BYTES))
        return false;
    for (const struct outline *outline = outlines->list.items; outline <= last; outline++)
        for (unsigned axis = 0; axis < AXES; axis++)
            encode(moves_of(outlines, outline, axis), coordinates(outlines, outline, axis),
                   outline->length, outlines->digits);
    return true;
}

/* Which of the region's axes becomes one of the form's, and how: a mirrored x is ~x - ~side. */
struct view {
    unsigned axis;
    uint32_t invert, subtract;
};

static struct view view_of(jogak_box box, unsigned orientation, unsigned form_axis)
{
    const unsigned axis = form_axis ^ transposes(orientation);
    const uint32_t low = axis == ROWS ? box.top : box.left;
    const uint32_t high = low + (axis == ROWS ? box.height : box.width);
    const bool mirrors = axis == ROWS ? reverses_rows(orientation) : reverses_columns(orientation);
    return mirrors ? (struct view){axis, UINT32_MAX, ~high} : (struct view){axis, 0, low};
}

ALWAYS_INLINE uint32_t seen(uint32_t coordinate, struct view view)
{
    return (coordinate ^ view.invert) - view.subtract;
}

enum { SEARCHED = 32 };
_Static_assert(SEARCHED <= (int)OUTLINE_SLACK, "a search may pass the end of the coordinates");

/* A bit for each of the next SEARCHED items that is `wanted`. Mostly none is. */
ALWAYS_INLINE uint64_t find_equal(const uint32_t *items, uint32_t wanted)
{
    int_vector any = {0};
    UNROLLED
    for (size_t i = 0; i < SEARCHED; i += VECTOR_INTS)
        any |= (int_vector)((int_vector)load_vector(items + i) == wanted);
    if (int_signs(any) == 0)
        return 0;
    uint64_t found = 0;
    for (size_t i = 0; i < SEARCHED; i += VECTOR_INTS)
        found |= int_signs((int_vector)((int_vector)load_vector(items + i) == wanted)) << i;
    return found;
}

/* Chooses where the outline's lists start in the form, and returns the corner there. */
static uint64_t choose_start(const struct outlines *outlines, struct outline *outline,
                             const struct view *views, bool backward)
{
    const uint32_t *rows = coordinates(outlines, outline, views[ROWS].axis);
    const uint32_t *columns = coordinates(outlines, outline, views[COLUMNS].axis);
    const uint32_t top = outline->extremes[views[ROWS].axis][views[ROWS].invert & 1];
    const size_t length = outline->length;
    uint32_t leftmost = UINT32_MAX;
    for (size_t first = 0; first < length; first += SEARCHED) {
        uint64_t on_top = find_equal(rows + first, top);
        for (; on_top && first + lowest_bit(on_top) < length; on_top &= on_top - 1) {
            const size_t row = first + lowest_bit(on_top);
            /* As traced, row n leads to column n, and that to row n + 1. */
            const size_t column = (row + length + views[ROWS].axis - backward) % length;
            if (seen(columns[column], views[COLUMNS]) > leftmost)
                continue;
            leftmost = seen(columns[column], views[COLUMNS]);
            outline->starts[ROWS] = row;
            outline->starts[COLUMNS] = column;
        }
    }
    return corner_make(seen(top, views[ROWS]), leftmost);
}

/* A heap sort, since qsort may allocate. */
static void sort_words(uint64_t *words, size_t count)
{
    for (size_t root = count / 2; count > 1;) {
        if (root > 0) {
            root--;
        } else {
            count--;
            SWAP(uint64_t, words[0], words[count]);
        }
        for (size_t parent = root, child; (child = 2 * parent + 1) < count; parent = child) {
            child += child + 1 < count && words[child + 1] > words[child];
            if (words[parent] > words[child])
                break;
            SWAP(uint64_t, words[parent], words[child]);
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

static int8_t *write_moves(int8_t *to, const struct outlines *outlines,
                           const struct outline *outline, size_t start, bool backward,
                           struct view view)
{
    const int8_t *from = moves_of(outlines, outline, view.axis);
    const size_t rest = outline->length - start;
    const bool negated = backward != (view.invert != 0);
    for (unsigned digit = 0; digit < outlines->digits; digit++) {
        copy_moves(to + (backward ? start : 0), from + start, rest, backward, negated);
        copy_moves(to + (backward ? 0 : rest), from, start, backward, negated);
        from += outline->length;
        to += outline->length;
    }
    return to;
}

/* In a mirror the region would be on an outline's right, so there it is read backward. */
void KERNEL(draw_outlines)(const struct outlines *outlines, jogak_box box, unsigned orientation,
                           uint64_t *form)
{
    const struct view views[AXES] = {view_of(box, orientation, ROWS),
                                     view_of(box, orientation, COLUMNS)};
    const bool backward = orientation & FLIPPED;
    const uint64_t pitch = (uint64_t)(transposes(orientation) ? box.height : box.width) + 1;
    const struct outline_header header = {(uint32_t)outlines->list.count, outlines->digits};
    memcpy(form, &header, sizeof header);
    form[outlines->form_words - 1] = 0;

    /* Until they are sorted, the labels have each outline's number in place of its length. */
    uint64_t *labels = form + 1;
    for (size_t i = 0; i < header.outlines; i++) {
        const uint64_t start = choose_start(outlines, &outlines->list.items[i], views, backward);
        labels[i] = (corner_row(start) * pitch + corner_column(start)) << OUTLINE_LENGTH_BITS | i;
    }
    sort_words(labels, header.outlines);

    int8_t *moves = (int8_t *)(labels + header.outlines);
    for (size_t i = 0; i < header.outlines; i++) {
        const struct outline *outline = &outlines->list.items[labels[i] & MAX_OUTLINE_LENGTH];
        labels[i] = (labels[i] & ~(uint64_t)MAX_OUTLINE_LENGTH) | outline->length;
        for (unsigned axis = 0; axis < AXES; axis++)
            moves =
                write_moves(moves, outlines, outline, outline->starts[axis], backward, views[axis]);
    }
}
