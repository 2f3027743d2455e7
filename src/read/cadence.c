#include "cadence.h"

static uint64_t low_bytes(size_t count)
{
    return count >= 8 ? UINT64_MAX : (UINT64_C(1) << 8 * count) - 1;
}

/* Tags, escapes and comments mean different things in different places, so they are left out. */
bool unit_learn(struct unit *unit, const struct source *source, uint64_t start, uint64_t end)
{
    if (end - start > MAX_UNIT || source_offset(source) - start > REACH)
        return false;
    const uint8_t *text = source->at - (source_offset(source) - start);
    unit->length = (size_t)(end - start);
    unit->lines = unit->tail = 0;
    for (size_t i = 0; i < unit->length; i++) {
        uint8_t byte = unit->text[i] = text[i];
        bool ends_line = byte == '\r' && (i + 1 == unit->length || text[i + 1] != '\n');
        if (ends_line || byte >= 0x80 || byte == '<' || byte == '\\' || byte == '/')
            return false;
        unit->lines += byte == '\n';
        unit->tail = byte == '\n' ? 0 : unit->tail + 1;
    }
    return true;
}

static void fill_word(struct cadence *cadence)
{
    const struct unit *zero = &cadence->units[0];
    cadence->per_word = (unsigned)(8 / zero->length);
    cadence->change = zero->text[cadence->telling] ^ cadence->units[1].text[cadence->telling];
    cadence->zeros = cadence->values = cadence->gather = 0;
    for (size_t cell = 0; cell < cadence->per_word; cell++) {
        size_t start = cell * zero->length;
        size_t bit = 8 * (start + cadence->telling);
        cadence->zeros |= (load_text(zero->text) & low_bytes(zero->length)) << 8 * start;
        cadence->values |= UINT64_C(1) << bit;
        cadence->gather |= UINT64_C(1) << (56 + cell - bit);
    }
}

void cadence_learn(struct cadence *cadence, const struct source *source, const uint64_t offsets[3],
                   bool value, int style)
{
    struct unit *unit = &cadence->units[value];
    struct unit *twin = &cadence->units[!value];
    if (!unit_learn(unit, source, offsets[0], offsets[2])) {
        *cadence = (struct cadence){};
        return;
    }
    if (style != cadence->style || twin->lines != unit->lines)
        twin->length = 0;
    cadence->style = style;
    cadence->per_word = 0;
    size_t at = (size_t)(offsets[1] - offsets[0]);
    at += unit->text[at] == '"' || unit->text[at] == '\'';

    if (is_cell_mark(unit->text[at])) {
        *twin = *unit;
        twin->text[at] ^= is_drawn(unit->text[at]) ? '#' ^ '.' : 1;
        cadence->telling = at;
        fill_word(cadence);
        return;
    }
    /* Words such as true and false are learnt one by one. */
    for (at = 0; at + 1 < twin->length && at + 1 < unit->length; at++)
        if (unit->text[at] != twin->text[at])
            break;
    cadence->telling = at;
}

/* Cells are collected in a register, and reach the row up to 63 at a time. */
static const uint8_t *read_words(const struct cadence *cadence, const uint8_t *at,
                                 const uint8_t *end, struct row *row, size_t most)
{
    enum { FULL = 56 };
    const unsigned per_word = cadence->per_word;
    const size_t step = per_word * cadence->units[0].length;
    const uint64_t zeros = cadence->zeros, values = cadence->values, change = cadence->change;
    const uint64_t gather = cadence->gather, mask = low_bytes(step);
    unsigned count = FULL;
    while (count >= FULL && row->count + 64 <= most) {
        uint64_t cells = 0;
        for (count = 0; count < FULL && end - at >= 8; count += per_word, at += step) {
            const uint64_t text = load_text(at);
            if ((text ^ zeros ^ (text & values) * change) & mask)
                break;
            cells |= (text & values) * gather >> 56 << count;
        }
        row_push(row, cells, count);
    }
    return at;
}

static bool matches(const struct unit *unit, const uint8_t *at, const uint8_t *end)
{
    if (unit->length < 8 && end - at >= 8)
        return ((load_text(at) ^ load_text(unit->text)) & low_bytes(unit->length)) == 0;
    return unit->length <= (size_t)(end - at) && memcmp(at, unit->text, unit->length) == 0;
}

/* Each separator shows that the cell before it was whole. The last may be the start of 1.5. */
static size_t read_units(const struct cadence *cadence, struct source *source, struct row *row,
                         size_t most, bool checks_last)
{
    const uint8_t *at = source->at, *end = source->end;
    const size_t telling = cadence->telling, before = row->count;
    const int one = cadence->units[1].length > 0 ? cadence->units[1].text[telling] : END;
    /* Each step waits for the last one's length, so that is not looked up. */
    const size_t length = cadence->units[0].length, more = cadence->units[1].length - length;
    if (cadence->per_word > 0)
        at = read_words(cadence, at, end, row, most);
    while (row->count < most && telling < (size_t)(end - at)) {
        bool value = at[telling] == one;
        const struct unit *unit = &cadence->units[value];
        if (unit->length == 0 || !matches(unit, at, end))
            break;
        row_push(row, value, 1);
        at += length + (more & -(size_t)value);
    }
    if (checks_last && row->count > before && (at == end || !strchr(" \t\r\n,;|]})\"'", *at))) {
        at -= cadence->units[row_cell(row, row->count - 1)].length;
        row_drop_last(row);
    }
    if (row->count > before)
        unit_pass(&cadence->units[row_cell(row, row->count - 1)], source, (size_t)(at - source->at),
                  row->count - before);
    return row->count - before;
}

void cadence_read(const struct cadence *cadence, struct source *source, struct row *row,
                  size_t most)
{
    read_units(cadence, source, row, most, cadence->units[0].length != 1);
}

void cadence_read_rows(const struct cadence *cadence, const struct row_frame *frame,
                       struct source *source, struct row *row, struct grid *grid, size_t most)
{
    const size_t columns = grid->view.columns;
    while (columns > 1 && columns <= MAX_WHOLE_ROW && grid->view.rows < most) {
        struct mark start = source_mark(source);
        row_clear(row);
        if (!read_units(&frame->open, source, row, 1, false) ||
            read_units(cadence, source, row, columns + 64, false) != columns - 1 ||
            !matches(&frame->close, source->at, source->end)) {
            source_return(source, start);
            return;
        }
        unit_pass(&frame->close, source, frame->close.length, 1);
        grid_append(source, grid, row, source_spot(source), NO_ROLE);
    }
}
