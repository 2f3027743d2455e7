#include "form.h"

#include "outline.h"

static bool read_tile(const struct allocator *allocator, const struct shape *shape, unsigned side,
                      u64_array *list)
{
    if (!RESERVE(allocator, *list, (size_t)box_points(shape->height, shape->width)))
        return false;
    uint64_t above = 0;
    for (unsigned line = 0; line <= shape->height; line++) {
        const uint64_t row =
            line < shape->height ? tile_row(shape->form, side, line) >> (side - shape->width) : 0;
        for (uint64_t bits = row ^ above ^ (row ^ above) << 1; bits; bits &= bits - 1)
            list->items[list->count++] = corner_make(line, lowest_bit(bits));
        above = row;
    }
    return true;
}

static bool read_bitmap(const struct allocator *allocator, const struct shape *shape,
                        u64_array *list)
{
    const uint64_t stride = ribbon_words(shape->height);
    for (uint64_t row = 0; row <= shape->height; row++) {
        if (!RESERVE(allocator, *list, list->count + shape->width + 1))
            return false;
        const uint64_t *word = shape->form + row * RIBBON_WIDTH / 64;
        for (uint64_t left = 0; left <= shape->width; left += RIBBON_WIDTH) {
            const uint64_t rows = word[left / RIBBON_WIDTH * stride];
            for (uint64_t bits = (uint16_t)(rows >> row * RIBBON_WIDTH % 64); bits;
                 bits &= bits - 1)
                list->items[list->count++] = corner_make(row, left + lowest_bit(bits));
        }
    }
    return true;
}

/* A point is listed twice where two cells meet at a corner, or a long move is cut. Neither is a
 * corner of the region. */
static void drop_pairs(u64_array *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept > 0 && list->items[kept - 1] == list->items[i])
            kept--;
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

static bool read_outlines(const struct allocator *allocator, const struct shape *shape,
                          struct corners *corners)
{
    const uint64_t count = shape->form[0];
    const uint64_t *labels = shape->form + 1;
    const int8_t *bytes = (const int8_t *)(labels + count);
    u64_array *list = &corners->list;
    for (size_t outline = 0; outline < count; outline++) {
        const uint64_t point = labels[outline] >> OUTLINE_LENGTH_BITS;
        const size_t length = labels[outline] & MAX_OUTLINE_LENGTH;
        const int8_t *rows = bytes;
        const int8_t *columns = rows + length;
        bytes = columns + length;
        if (!RESERVE(allocator, *list, list->count + 2 * length))
            return false;
        int32_t row = (int32_t)(point / (shape->width + 1U));
        int32_t column = (int32_t)(point % (shape->width + 1U));
        for (size_t i = 0; i < length; i++) {
            list->items[list->count++] = corner_make((uint32_t)row, (uint32_t)column);
            row += rows[i];
            list->items[list->count++] = corner_make((uint32_t)row, (uint32_t)column);
            column += columns[i];
        }
    }
    if (!jogak_corners_sort(allocator, corners))
        return false;
    drop_pairs(list);
    return true;
}

bool jogak_form_to_corners(const struct allocator *allocator, const struct shape *shape,
                           struct corners *corners)
{
    corners->list.count = 0;
    corners->height = shape->height;
    corners->width = shape->width;
    const unsigned side = tile_side(shape->height, shape->width);
    if (side)
        return read_tile(allocator, shape, side, &corners->list);
    return shape->form_words == bitmap_words(shape->height, shape->width)
               ? read_bitmap(allocator, shape, &corners->list)
               : read_outlines(allocator, shape, corners);
}
