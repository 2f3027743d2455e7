/* Netpbm's bitmaps, plain (P1) and raw (P4), as pbm(5) defines them. */
#include "images.h"

#include "../cadence.h"

#include <ctype.h>

enum { FIRST_READ = 1 << 20, MAX_HEADER_GAP = 64 };

bool starts_pbm(struct source *source)
{
    if (!source_match(source, 0, "P1") && !source_match(source, 0, "P4"))
        return false;
    size_t ahead = 2;
    while (ahead < MAX_HEADER_GAP && isspace(peek(source, ahead)))
        ahead++;
    return peek(source, ahead) == '#' || (ahead > 2 && !isalpha(peek(source, ahead)));
}

/* Leaves the line end, which counts as white space. */
static void skip_comment(struct source *source)
{
    if (peek(source, 0) != '#')
        return;
    for (int byte; (byte = peek(source, 0)) != END && byte != '\n' && byte != '\r';)
        skip(source, 1);
}

static void skip_space(struct source *source)
{
    for (; skip_comment(source), isspace(peek(source, 0));)
        skip(source, source_match(source, 0, "\r\n") ? 2 : 1);
}

static bool read_side(struct source *source, const char *name, size_t *side)
{
    skip_space(source);
    struct spot spot = source_spot(source);
    for (*side = 0; isdigit(peek(source, 0)); skip(source, 1)) {
        *side = 10 * *side + (size_t)(peek(source, 0) - '0');
        if (!grid_check_size(source, spot, *side, 1))
            return false;
    }
    skip_comment(source);
    if (*side == 0 || !isspace(peek(source, 0)))
        return fail(source, spot, "the PBM header needs a %s here, a whole number above 0", name);
    return true;
}

static bool is_at_image_end(struct source *source)
{
    return peek(source, 0) == END || starts_pbm(source) || starts_png(source);
}

/* Lines need not be rows. */
static bool read_plain(struct source *source, struct row *row, enum role role, size_t height,
                       size_t width, struct grid *grid)
{
    struct cadence cadence = {};
    row_clear(row);
    while (grid->view.rows < height) {
        uint64_t separator = source_offset(source);
        skip_space(source);
        uint64_t cell = source_offset(source);
        int byte = peek(source, 0);
        if (byte == END)
            return fail(source, source_spot(source),
                        "the input ends inside a grid, in row %zu of %zu", grid->view.rows + 1,
                        height);
        if (byte != '0' && byte != '1')
            return fail(source, source_spot(source),
                        "a cell is %c in the %s, where only 0 and 1 can be", byte ? byte : '?',
                        role_name(role));
        row_push(row, byte == '1', 1);
        skip(source, 1);
        if (row->count == 2)
            cadence_learn(&cadence, source, (uint64_t[]){separator, cell, cell + 1}, byte == '1',
                          0);
        cadence_read(&cadence, source, row, width);
        if (row->count == width && grid_append(source, grid, row, source_spot(source), role))
            row_clear(row);
    }

    skip_space(source);
    if (isdigit(peek(source, 0)))
        return fail(source, source_spot(source), "more cells than the header's %zu x %zu", width,
                    height);
    return is_at_image_end(source) ? !failed(source)
                                   : fail(source, source_spot(source),
                                          "text follows the image; remove it, or start it with #");
}

/* Memory grows as the raster arrives, so a false header commits none. */
static bool read_raw(struct source *source, size_t height, size_t width, struct grid *grid)
{
    bool after_cr = peek(source, 0) == '\r';
    struct spot spot = source_spot(source);
    skip(source, 1);
    bool maybe_crlf = after_cr && peek(source, 0) == '\n';

    size_t stride = (width + 7) / 8;
    size_t total = stride * height;
    for (size_t done = 0; done < total;) {
        size_t step = done + FIRST_READ < total - done ? done + FIRST_READ : total - done;
        if (!grid_reserve(source, grid, done + step))
            return false;
        size_t count = source_take(source, grid->bits + done, step);
        done += count;
        if (count < step)
            return fail(source, spot, "the input ends inside a grid, in row %zu of %zu",
                        done / stride + 1, height);
    }
    grid->view = (jogak_grid){JOGAK_BITS_MSB, grid->bits, height, width, stride};

    if (maybe_crlf && !is_at_image_end(source))
        return fail(source, spot,
                    "the header ends in CR LF, so the raster may start at the LF or "
                    "after it; was the file saved as text?");
    while (isspace(peek(source, 0)))
        skip(source, 1);
    return is_at_image_end(source) ||
           fail(source, spot, "more bytes follow than the header's %zu x %zu need", width, height);
}

bool read_pbm(struct source *source, struct row *row, enum role role, struct grid *grid)
{
    bool is_plain = peek(source, 1) == '1';
    size_t width;
    size_t height;
    grid_clear(grid);
    grid->start = source_spot(source);
    skip(source, 2);
    if (!read_side(source, "width", &width) || !read_side(source, "height", &height) ||
        !grid_check_size(source, grid->start, height, width))
        return false;
    return is_plain ? read_plain(source, row, role, height, width, grid)
                    : read_raw(source, height, width, grid);
}
