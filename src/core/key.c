#include "key.h"

#include "geometry.h"
#include "links.h"

#include <string.h>

/* A box has fewer than 2^33 points, so a gap takes at most nine digits and a letter. */
enum { LETTERS = 26, MAX_DIGITS = 9, MAX_GAP_TEXT = MAX_DIGITS + 1 };

static bool comes_before(const uint64_t *a, const uint64_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return a[i] < b[i];
    return false;
}

/* Leaves in keys->corners the orientation that a key shows, and in *box its size. */
static bool choose_orientation(const struct allocator *allocator, struct keys *keys,
                               struct corners *shape, unsigned orientations, jogak_box *box)
{
    size_t count = shape->list.count;
    if (!RESERVE(allocator, keys->corners, count) ||
        !RESERVE(allocator, keys->rival_corners, count))
        return false;
    bool sideways = orientations > 1 && shape->width < shape->height;
    *box = (jogak_box){.height = sideways ? shape->width : shape->height,
                       .width = sideways ? shape->height : shape->width};

    bool has_best = false;
    for (unsigned orientation = 0; orientation < orientations; orientation++) {
        if ((transposes(orientation) ? shape->width : shape->height) != box->height)
            continue;
        if (!jogak_corners_turn(allocator, shape, orientation, keys->rival_corners.items))
            return false;
        if (!has_best || comes_before(keys->rival_corners.items, keys->corners.items, count))
            SWAP(keys->corners, keys->rival_corners);
        has_best = true;
    }
    return true;
}

/* Zero has no digits. */
static char *write_number(char *text, uint64_t number, char ending)
{
    for (uint64_t rest = number; rest > 0; rest /= 10)
        text++;
    for (char *digit = text; number > 0; number /= 10)
        *--digit = (char)('0' + number % 10);
    *text = ending;
    return text + 1;
}

bool jogak_keys_write(const struct allocator *allocator, struct keys *keys, struct corners *shape,
                      unsigned orientations)
{
    jogak_box box;
    size_t count = shape->list.count;
    if (!choose_orientation(allocator, keys, shape, orientations, &box) ||
        count > SIZE_MAX / 2 / MAX_GAP_TEXT ||
        !RESERVE(allocator, keys->text, (count + 2) * MAX_GAP_TEXT + 1))
        return false;
    char *end = write_number(write_number(keys->text.items, box.height, 'x'), box.width, '-');
    uint64_t next_point = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t corner = keys->corners.items[i];
        uint64_t point = corner_row(corner) * ((uint64_t)box.width + 1) + corner_column(corner);
        uint64_t gap = point - next_point;
        end = write_number(end, gap / LETTERS, (char)('a' + gap % LETTERS));
        next_point = point + 1;
    }
    *end = '\0';
    return true;
}

/* Stops at a leading zero and after too many digits, where the caller finds no proper ending. */
static uint32_t read_number(const char **text)
{
    uint32_t number = 0;
    for (int i = 0; i < MAX_DIGITS && **text >= (number ? '0' : '1') && **text <= '9'; i++)
        number = 10 * number + (uint32_t)(*(*text)++ - '0');
    return number;
}

static bool read_side(const char **text, char ending, uint32_t *side)
{
    *side = read_number(text);
    return *side > 0 && *side <= JOGAK_MAX_SIDE && *(*text)++ == ending;
}

/* False unless the corners lie in the box, reach all four of its sides, and pair up in rows. */
static bool read_corners(const char *text, jogak_box box, u64_array *corners)
{
    uint64_t pitch = (uint64_t)box.width + 1;
    uint64_t *list = corners->items;
    size_t count = 0;
    bool reaches_left = false;
    bool reaches_right = false;
    for (uint64_t point = 0; *text; text++, point++, count++) {
        point += (uint64_t)LETTERS * read_number(&text);
        if (*text < 'a' || *text > 'z')
            return false;
        point += (uint64_t)(*text - 'a');
        uint64_t row = point / pitch;
        uint64_t column = point % pitch;
        if (row > box.height || (count % 2 && row != corner_row(list[count - 1])))
            return false;
        list[count] = corner_make(row, column);
        reaches_left |= column == 0;
        reaches_right |= column == box.width;
    }
    corners->count = count;
    return reaches_left && reaches_right && count % 2 == 0 && corner_row(list[0]) == 0 &&
           corner_row(list[count - 1]) == box.height;
}

/* The spans are those of two rows. Each from `lower` on joins the sets of the upper ones that it
 * touches, at a side or a corner, or else starts a set. */
static void link_spans(struct keys *keys, size_t lower)
{
    const jogak_span *spans = keys->spans.items;
    uint32_t *sets = keys->span_links.items;
    size_t upper = 0;
    for (size_t i = lower; i < keys->spans.count; i++) {
        uint32_t end = spans[i].column + spans[i].length;
        while (upper < lower && spans[upper].column + spans[upper].length < spans[i].column)
            upper++;
        if (upper < lower && spans[upper].column <= end) {
            sets[i] = sets[upper];
        } else {
            sets[i] = (uint32_t)keys->links.count++;
            keys->links.items[sets[i]] = sets[i];
        }
        for (size_t other = upper + 1; other < lower && spans[other].column <= end; other++)
            unite(keys->links.items, sets[i], sets[other]);
    }
}

/* A short key may stand for millions of spans, so this keeps two rows of them at a time, and skips
 * the rows that repeat the one above. Every set starts at a corner. */
static jogak_status check_one_region(const struct allocator *allocator, struct keys *keys,
                                     jogak_box box)
{
    const uint64_t *next = keys->corners.items;
    const uint64_t *end = next + keys->corners.count;
    span_array *spans = &keys->spans;
    if (!RESERVE(allocator, keys->links, keys->corners.count))
        return JOGAK_NO_MEMORY;
    spans->count = keys->links.count = 0;
    while (next < end) {
        size_t lower = spans->count;
        if (!jogak_corners_add_row(allocator, &next, end, box, corner_row(*next), 0, spans) ||
            !RESERVE(allocator, keys->span_links, spans->count))
            return JOGAK_NO_MEMORY;
        link_spans(keys, lower);
        spans->count -= lower;
        memmove(spans->items, spans->items + lower, spans->count * sizeof *spans->items);
        memmove(keys->span_links.items, keys->span_links.items + lower,
                spans->count * sizeof *keys->span_links.items);
    }
    for (size_t set = 1; set < keys->links.count; set++)
        if (keys->links.items[set] == set)
            return JOGAK_BAD_ARGUMENT;
    /* The outline must have closed: nothing lies below the box. */
    return spans->count == 0 ? JOGAK_OK : JOGAK_BAD_ARGUMENT;
}

jogak_status jogak_keys_read(const struct allocator *allocator, struct keys *keys, const char *key)
{
    jogak_box box = {};
    if (!read_side(&key, 'x', &box.height) || !read_side(&key, '-', &box.width) ||
        (uint64_t)box.height * box.width > JOGAK_MAX_CELLS)
        return JOGAK_BAD_ARGUMENT;
    size_t length = strlen(key);
    if (!RESERVE(allocator, keys->corners, length))
        return JOGAK_NO_MEMORY;
    if (!read_corners(key, box, &keys->corners))
        return JOGAK_BAD_ARGUMENT;
    jogak_status status = check_one_region(allocator, keys, box);
    if (status == JOGAK_OK && !jogak_corners_to_spans(allocator, keys->corners.items,
                                                      keys->corners.count, box, &keys->spans))
        return JOGAK_NO_MEMORY;
    return status;
}

void jogak_keys_release(const struct allocator *allocator, struct keys *keys)
{
    RELEASE(allocator, keys->text);
    RELEASE(allocator, keys->spans);
    RELEASE(allocator, keys->corners);
    RELEASE(allocator, keys->rival_corners);
    RELEASE(allocator, keys->links);
    RELEASE(allocator, keys->span_links);
}
