#include "corners.h"

#include "geometry.h"

#include <string.h>

/* Edge 2k is where run k starts, and edge 2k + 1 is where it ends. */
static uint32_t run_edge(const uint64_t *runs, size_t edge)
{
    return edge % 2 ? run_end(runs[edge / 2]) : run_first(runs[edge / 2]);
}

static uint32_t span_edge(const jogak_span *spans, size_t edge)
{
    return spans[edge / 2].column + (edge % 2 ? spans[edge / 2].length : 0);
}

/* The corners on the line between two rows are the edges that just one of the rows has. */
bool jogak_corners_from_runs(const struct allocator *allocator, struct corners *corners,
                             const uint64_t *runs, size_t run_count, jogak_box box)
{
    if (!RESERVE(allocator, corners->list, 4 * run_count))
        return false;
    uint64_t *out = corners->list.items;
    size_t above = 0;
    size_t below = 0;
    for (uint32_t line = 0; line <= box.height; line++) {
        size_t above_end = below;
        size_t below_end = below;
        while (below_end < 2 * run_count && run_row(runs[below_end / 2]) == box.top + line)
            below_end += 2;
        while (above < above_end || below < below_end) {
            uint32_t upper = above < above_end ? run_edge(runs, above) : UINT32_MAX;
            uint32_t lower = below < below_end ? run_edge(runs, below) : UINT32_MAX;
            if (upper != lower)
                *out++ = corner_make(line, MIN(upper, lower) - box.left);
            if (upper <= lower)
                above++;
            if (lower <= upper)
                below++;
        }
    }
    corners->list.count = (size_t)(out - corners->list.items);
    corners->height = box.height;
    corners->width = box.width;
    return true;
}

static uint64_t turn_corner(uint64_t corner, uint32_t height, uint32_t width, unsigned orientation)
{
    uint32_t row = (uint32_t)(corner >> 32);
    uint32_t column = (uint32_t)corner;
    if (reverses_rows(orientation))
        row = height - row;
    if (reverses_columns(orientation))
        column = width - column;
    return transposes(orientation) ? corner_make(column, row) : corner_make(row, column);
}

/*
 * A counting sort by new row. The corners of one new row are already in order along it, or in
 * exactly the reverse order, in which case the list is read backward.
 */
bool jogak_corners_turn(const struct allocator *allocator, struct corners *corners,
                        unsigned orientation, uint64_t *turned)
{
    const uint64_t *list = corners->list.items;
    size_t count = corners->list.count;
    uint32_t height = corners->height;
    uint32_t width = corners->width;
    size_t lines = (size_t)(transposes(orientation) ? width : height) + 1;
    if (!RESERVE(allocator, corners->row_starts, lines + 1))
        return false;

    uint32_t *starts = memset(corners->row_starts.items, 0, (lines + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[(turn_corner(list[i], height, width, orientation) >> 32) + 1]++;
    for (size_t line = 1; line < lines; line++)
        starts[line] += starts[line - 1];

    bool backward =
        transposes(orientation) ? reverses_rows(orientation) : reverses_columns(orientation);
    for (size_t i = 0; i < count; i++) {
        uint64_t corner = turn_corner(list[backward ? count - 1 - i : i], height, width, orientation);
        turned[starts[corner >> 32]++] = corner;
    }
    return true;
}

/* A row has the edges of the row above it, toggled by the corners on the line between them. */
bool jogak_corners_to_spans(const struct allocator *allocator, const uint64_t *list, size_t count,
                            jogak_box box, span_array *spans)
{
    size_t above = 0;
    size_t next = 0;
    spans->count = 0;
    for (uint32_t line = 0; line < box.height; line++) {
        size_t above_end = 2 * spans->count;
        if (!RESERVE(allocator, *spans, spans->count + box.width / 2 + 1))
            return false;
        bool inside = false;
        for (;;) {
            bool on_line = next < count && list[next] >> 32 == line;
            uint32_t corner = on_line ? box.left + (uint32_t)list[next] : UINT32_MAX;
            uint32_t edge = above < above_end ? span_edge(spans->items, above) : UINT32_MAX;
            if (!on_line && above == above_end)
                break;
            above += edge <= corner;
            next += corner <= edge;
            if (corner == edge)
                continue;
            jogak_span *span = &spans->items[spans->count];
            if (inside)
                span->length = MIN(corner, edge) - span->column;
            else
                *span = (jogak_span){box.top + line, MIN(corner, edge), 0};
            spans->count += inside;
            inside = !inside;
        }
    }
    return true;
}

void jogak_corners_release(const struct allocator *allocator, struct corners *corners)
{
    RELEASE(allocator, corners->list);
    RELEASE(allocator, corners->row_starts);
}
