#include "corners.h"

#include "geometry.h"

#include <string.h>

/* Edge 2k is where span k starts, and edge 2k + 1 is where it ends. */
static uint32_t span_edge(const jogak_span *spans, size_t edge)
{
    return spans[edge / 2].column + (edge % 2 ? spans[edge / 2].length : 0);
}

/* A mirrored coordinate, side - x, is also ~x - ~side, so both are turned at once and without a
 * branch. */
struct turn {
    uint64_t invert, subtract;
    unsigned rotate;
};

static inline uint64_t turn_corner(uint64_t corner, struct turn turn)
{
    uint64_t mirrored = (corner ^ turn.invert) - turn.subtract;
    return mirrored << turn.rotate | mirrored >> (-turn.rotate & 63);
}

static void insert_in_order(uint64_t *list, size_t count, uint64_t corner)
{
    for (; count > 0 && list[count - 1] > corner; count--)
        list[count] = list[count - 1];
    list[count] = corner;
}

/*
 * A counting sort by new row, unless there are far fewer corners than rows. The corners of one new
 * row are already in order along it, or in exactly the reverse order, in which case the list is
 * read backward.
 */
bool jogak_corners_turn(const struct allocator *allocator, struct corners *corners,
                        unsigned orientation, uint64_t *turned)
{
    const uint64_t *list = corners->list.items;
    size_t count = corners->list.count;
    bool rows = reverses_rows(orientation);
    bool columns = reverses_columns(orientation);
    const struct turn turn = {
        .invert = corner_make(rows ? UINT32_MAX : 0, columns ? UINT32_MAX : 0),
        .subtract = corner_make(rows ? ~corners->height : 0, columns ? ~corners->width : 0),
        .rotate = transposes(orientation) ? 32 : 0,
    };
    if (!transposes(orientation) && rows == columns) {
        for (size_t i = 0; i < count; i++)
            turned[i] = turn_corner(list[rows ? count - 1 - i : i], turn);
        return true;
    }

    size_t lines = (size_t)(transposes(orientation) ? corners->width : corners->height) + 1;
    if (count <= lines / count) {
        for (size_t i = 0; i < count; i++)
            insert_in_order(turned, i, turn_corner(list[i], turn));
        return true;
    }
    if (!RESERVE(allocator, corners->row_starts, lines + 1))
        return false;
    uint32_t *starts = memset(corners->row_starts.items, 0, (lines + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[(turn_corner(list[i], turn) >> 32) + 1]++;
    for (uint32_t line = 1, total = 0; line < lines; line++)
        starts[line] = total += starts[line];

    bool backward = transposes(orientation) ? rows : columns;
    for (size_t i = 0; i < count; i++) {
        uint64_t corner = turn_corner(list[backward ? count - 1 - i : i], turn);
        turned[starts[corner >> 32]++] = corner;
    }
    return true;
}

/* Transposing sorts by column and keeps the order of ties, so doing it twice is a radix sort. */
bool jogak_corners_sort(const struct allocator *allocator, struct corners *corners)
{
    enum { TRANSPOSED = FLIPPED + 3 };
    if (!RESERVE(allocator, corners->spare, corners->list.count))
        return false;
    corners->spare.count = corners->list.count;
    for (int pass = 0; pass < 2; pass++) {
        if (!jogak_corners_turn(allocator, corners, TRANSPOSED, corners->spare.items))
            return false;
        SWAP(corners->list, corners->spare);
        SWAP(corners->height, corners->width);
    }
    return true;
}

/* A row has the edges of the row above it, toggled by the corners on the line between them. */
bool jogak_corners_add_row(const struct allocator *allocator, const uint64_t **next,
                           const uint64_t *end, jogak_box box, uint32_t line, size_t above,
                           span_array *spans)
{
    if (!RESERVE(allocator, *spans, spans->count + box.width / 2 + 2))
        return false;
    const uint64_t *corners = *next;
    size_t edges = 2 * above;
    size_t edges_end = 2 * spans->count;
    jogak_span *span = spans->items + spans->count;
    uint32_t first = 0;
    for (bool inside = false;;) {
        bool on_line = corners < end && corner_row(*corners) == line;
        uint32_t corner = on_line ? box.left + corner_column(*corners) : UINT32_MAX;
        uint32_t edge = edges < edges_end ? span_edge(spans->items, edges) : UINT32_MAX;
        if (!on_line && edges == edges_end)
            break;
        edges += edge <= corner;
        corners += corner <= edge;
        /* An edge and a corner that meet cancel. No branch could predict that, so the span is
         * written anyway, and written over. */
        const uint32_t column = MIN(corner, edge);
        first = inside ? first : column;
        *span = (jogak_span){box.top + line, first, column - first};
        span += inside & (corner != edge);
        inside ^= corner != edge;
    }
    spans->count = (size_t)(span - spans->items);
    *next = corners;
    return true;
}

bool jogak_corners_to_spans(const struct allocator *allocator, const uint64_t *list, size_t count,
                            jogak_box box, span_array *spans)
{
    const uint64_t *end = list + count;
    size_t above = 0;
    spans->count = 0;
    for (uint32_t line = 0; line < box.height; line++) {
        size_t row = spans->count;
        if (!jogak_corners_add_row(allocator, &list, end, box, line, above, spans))
            return false;
        above = row;
    }
    return true;
}

void jogak_corners_release(const struct allocator *allocator, struct corners *corners)
{
    RELEASE(allocator, corners->list);
    RELEASE(allocator, corners->spare);
    RELEASE(allocator, corners->row_starts);
}
