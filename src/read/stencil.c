#include "stencil.h"

typedef uint8_t block __attribute__((vector_size(16)));

/* Cells are gathered eight at a time, which may look this far past a row. */
enum { OVERREACH = 8 * sizeof(uint64_t) };

struct stencil {
    alignas(block) uint8_t texts[2][MAX_UNIT + MAX_WHOLE_ROW * sizeof(uint64_t) + MAX_UNIT];
    size_t length;
};

static void cut_stencil(struct stencil *stencil, const struct cadence *cadence,
                        const struct row_frame *frame, size_t columns)
{
    const size_t step = cadence->units->length;
    const size_t start = frame->open.units->length;
    const size_t end = start + (columns - 1) * step;
    for (int value = 0; value < 2; value++) {
        uint8_t *text = memcpy(stencil->texts[value], frame->open.units[value].text, MAX_UNIT);
        const uint64_t unit = load_text(cadence->units[value].text);
        for (size_t offset = start; offset < end; offset += step)
            memcpy(text + offset, &unit, sizeof unit);
        memcpy(text + end, frame->close.text, MAX_UNIT);
    }
    stencil->length = end + frame->close.length;
}

static block block_fits(const struct stencil *stencil, const uint8_t *text, size_t offset)
{
    block own, zeros, ones;
    memcpy(&own, text + offset, sizeof own);
    memcpy(&zeros, stencil->texts[0] + offset, sizeof zeros);
    memcpy(&ones, stencil->texts[1] + offset, sizeof ones);
    return (block)(own == zeros) | (block)(own == ones);
}

/* The last block overlaps the one before it. */
static bool row_fits(const struct stencil *stencil, const uint8_t *text)
{
    const size_t last = stencil->length - sizeof(block);
    block fits = block_fits(stencil, text, last);
    for (size_t offset = 0; offset < last; offset += sizeof(block))
        fits &= block_fits(stencil, text, offset);
    uint64_t halves[2];
    memcpy(halves, &fits, sizeof halves);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

static size_t count_fitting(const struct stencil *stencil, const struct source *source, size_t most)
{
    size_t rows = 0;
    for (const uint8_t *text = source->at;
         rows < most && stencil->length + OVERREACH <= (size_t)(source->end - text) &&
         row_fits(stencil, text);
         text += stencil->length)
        rows++;
    return rows;
}

/* Where the marks of some rows are. */
struct marks {
    const uint8_t *first;
    size_t rows, columns, row_length;
};

/* Several words' values go into different bits of one, and a product lines all eight up. */
static inline void gather_rows(const struct cadence *cadence, unsigned per_word, struct marks marks,
                               uint8_t *bits)
{
    const uint64_t values = cadence->values >> 8 * cadence->telling;
    const uint64_t gather = cadence->gather << 8 * cadence->telling;
    const size_t step = per_word * cadence->units->length;
    for (size_t row = 0; row < marks.rows; row++) {
        const uint8_t *text = marks.first + row * marks.row_length;
        for (const uint8_t *end = bits + (marks.columns + 7) / 8; bits < end; bits++) {
            uint64_t eight = 0;
            for (unsigned i = 0; i < 8; i += per_word, text += step)
                eight |= (load_text(text) & values) << i;
            *bits = (uint8_t)(eight * gather >> 56);
        }
        bits[-1] &= (uint8_t)(0xFF >> -marks.columns % 8);
    }
}

/* Whether the cells are marks, all equally far apart. */
static bool has_even_marks(const struct cadence *cadence, const struct cadence *open)
{
    return cadence->per_word > 0 && open->change != 0 &&
           open->units->length - open->telling == cadence->units->length - cadence->telling;
}

void stencil_read_rows(const struct cadence *cadence, const struct row_frame *frame,
                       struct source *source, struct grid *grid, size_t most)
{
    const size_t columns = grid->view.columns;
    most = MIN(most, grid_most_rows(grid));
    if (columns < 2 || columns > MAX_WHOLE_ROW || grid->view.rows >= most ||
        !has_even_marks(cadence, &frame->open))
        return;
    struct stencil stencil;
    cut_stencil(&stencil, cadence, frame, columns);
    const size_t rows = stencil.length < sizeof(block)
                            ? 0
                            : count_fitting(&stencil, source, most - grid->view.rows);
    uint8_t *bits = rows > 0 ? grid_add_rows(source, grid, rows) : nullptr;
    if (!bits)
        return;

    const struct marks marks = {source->at + frame->open.telling, rows, columns, stencil.length};
    if (cadence->per_word == 8)
        gather_rows(cadence, 8, marks, bits);
    else if (cadence->per_word == 4)
        gather_rows(cadence, 4, marks, bits);
    else if (cadence->per_word == 2)
        gather_rows(cadence, 2, marks, bits);
    else
        gather_rows(cadence, 1, marks, bits);

    /* Only the last row decides the column. */
    const size_t lines =
        frame->open.units->lines + (columns - 1) * cadence->units->lines + frame->close.lines;
    source->line += (rows - 1) * lines;
    source->at += (rows - 1) * stencil.length;
    unit_pass(frame->open.units, source, frame->open.units->length, 1);
    unit_pass(cadence->units, source, (columns - 1) * cadence->units->length, columns - 1);
    unit_pass(&frame->close, source, frame->close.length, 1);
    source->cell_offset = source_offset(source);
}
