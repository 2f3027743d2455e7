/* Measuring and drawing a region that is given by its outlines (see ../outline.h). */
#include "forms.h"

static const uint32_t *coordinates(const struct outlines *outlines, const struct outline *outline,
                                   unsigned axis)
{
    return outlines->coordinates[axis].items + outline->first;
}

struct totals {
    uint64_t distance, coordinates[AXES];
    uint32_t move_bits;
};

static void measure_axis(struct outline *outline, unsigned axis, const uint32_t *list,
                         struct totals *totals)
{
    /* So many moves or coordinates can be added in 32 bits. */
    enum { PART = 1 << (32 - COORDINATE_BITS) };
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;
    uint32_t move_bits = 0;
    for (size_t first = 0; first < outline->length; first += PART) {
        const size_t end = MIN(first + PART, outline->length);
        uint32_t distance = 0;
        uint32_t sum = 0;
        for (size_t i = first; i < end; i++) {
            const int32_t move = (int32_t)(list[i + 1] - list[i]);
            const uint32_t length = (uint32_t)(move < 0 ? -move : move);
            low = MIN(low, list[i]);
            high = MAX(high, list[i]);
            move_bits |= length;
            distance += length;
            sum += list[i];
        }
        totals->distance += distance;
        totals->coordinates[axis] += sum;
    }
    totals->move_bits |= move_bits;
    outline->extremes[axis][0] = low;
    outline->extremes[axis][1] = high;
}

/* The area to the left of the right sides, less that to the left of the left ones. It wraps. */
static uint32_t area_inside(const uint32_t *rows, const uint32_t *columns, size_t length)
{
    uint32_t area = 0;
    for (size_t i = 0; i < length; i++)
        area += columns[i] * (rows[i] - rows[i + 1]);
    return area;
}

/* The lean is that of the corners, which serves as well as that of the cells. */
struct measures KERNEL(measure_outlines)(struct outlines *outlines)
{
    struct totals totals = {0};
    uint64_t length = 0;
    uint32_t area = 0;
    for (size_t i = 0; i < outlines->list.count; i++) {
        struct outline *outline = &outlines->list.items[i];
        for (unsigned axis = 0; axis < AXES; axis++)
            measure_axis(outline, axis, coordinates(outlines, outline, axis), &totals);
        area += area_inside(coordinates(outlines, outline, ROWS),
                            coordinates(outlines, outline, COLUMNS), outline->length);
        length += outline->length;
    }
    outlines->coordinate_bytes = (highest_bit(totals.move_bits) + 1) / 8 + 1;
    outlines->form_words =
        (size_t)(1 + outlines->list.count + (AXES * length * outlines->coordinate_bytes + 7) / 8);

    /* The first outline starts at the first cell, so it is the outer one, and ends there too. */
    const struct outline *outer = outlines->list.items;
    const uint32_t *rows = outer->extremes[ROWS];
    const uint32_t *columns = outer->extremes[COLUMNS];
    return (struct measures){
        .box = {rows[0], columns[0], rows[1] - rows[0], columns[1] - columns[0]},
        .first_column = coordinates(outlines, outer, COLUMNS)[outer->length - 1],
        .cells = (uint64_t)(area - 1) + 1,
        .perimeter = totals.distance,
        .lean_down = 2 * totals.coordinates[ROWS] - length * (rows[0] + rows[1]),
        .lean_right = 2 * totals.coordinates[COLUMNS] - length * (columns[0] + columns[1]),
    };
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

/* Chooses where the outline's lists start in the form, and returns the corner there. */
static uint64_t choose_start(const struct outlines *outlines, struct outline *outline,
                             const struct view *views, bool backward)
{
    const uint32_t *rows = coordinates(outlines, outline, views[ROWS].axis);
    const uint32_t *columns = coordinates(outlines, outline, views[COLUMNS].axis);
    const uint32_t top = outline->extremes[views[ROWS].axis][views[ROWS].invert & 1];
    const size_t length = outline->length;
    uint32_t leftmost = UINT32_MAX;
    for (size_t first = 0; first < length; first += VECTOR_INTS) {
        uint64_t on_top = int_signs((int_vector)((int_vector)load_vector(rows + first) == top));
        for (; on_top && first + lowest_bit(on_top) < length; on_top &= on_top - 1) {
            const size_t row = first + lowest_bit(on_top);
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

/* Writes one byte of each of the coordinates. */
static void write_bytes(uint8_t *restrict bytes, const uint32_t *list, size_t count, bool backward,
                        struct view view, unsigned byte)
{
    if (backward)
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)(seen(list[count - 1 - i], view) >> 8 * byte);
    else
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)(seen(list[i], view) >> 8 * byte);
}

static uint8_t *write_list(uint8_t *bytes, const struct outlines *outlines,
                           const struct outline *outline, size_t start, bool backward,
                           struct view view)
{
    const uint32_t *list = coordinates(outlines, outline, view.axis);
    const size_t cut = start + backward;
    for (unsigned byte = 0; byte < outlines->coordinate_bytes; byte++) {
        const size_t rest = outline->length - cut;
        write_bytes(bytes + (backward ? cut : 0), list + cut, rest, backward, view, byte);
        write_bytes(bytes + (backward ? 0 : rest), list, cut, backward, view, byte);
        bytes += outline->length;
    }
    return bytes;
}

/* In a mirror the region would be on an outline's right, so there it is read backward. */
void KERNEL(draw_outlines)(const struct outlines *outlines, jogak_box box, unsigned orientation,
                           uint64_t *form)
{
    const struct view views[AXES] = {view_of(box, orientation, ROWS),
                                     view_of(box, orientation, COLUMNS)};
    const bool backward = orientation & FLIPPED;
    const uint64_t pitch = (uint64_t)(transposes(orientation) ? box.height : box.width) + 1;
    const struct outline_header header = {(uint32_t)outlines->list.count,
                                          outlines->coordinate_bytes};
    memcpy(form, &header, sizeof header);
    form[outlines->form_words - 1] = 0;

    /* Until they are sorted, the labels have each outline's number in place of its length. */
    uint64_t *labels = form + 1;
    for (size_t i = 0; i < header.outlines; i++) {
        const uint64_t start = choose_start(outlines, &outlines->list.items[i], views, backward);
        labels[i] = (corner_row(start) * pitch + corner_column(start)) << OUTLINE_LENGTH_BITS | i;
    }
    sort_words(labels, header.outlines);

    uint8_t *bytes = (uint8_t *)(labels + header.outlines);
    for (size_t i = 0; i < header.outlines; i++) {
        const struct outline *outline = &outlines->list.items[labels[i] & MAX_OUTLINE_LENGTH];
        labels[i] = (labels[i] & ~(uint64_t)MAX_OUTLINE_LENGTH) | outline->length;
        for (unsigned axis = 0; axis < AXES; axis++)
            bytes =
                write_list(bytes, outlines, outline, outline->starts[axis], backward, views[axis]);
    }
}
