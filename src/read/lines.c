#include "lines.h"

#include "blanks.h"
#include "names.h"

#include <ctype.h>
#include <string.h>

/* What lies between two fields. */
struct gap {
    int separator;
    bool ends_line;
    struct spot empty_cell; /* the first, if there is one */
    struct spot end;
};

/* Blanks beside a comma or a semicolon are padding, and so are those that start a line. An
 * empty pair of quotes is nothing. */
static struct gap read_gap(struct source *source, bool starts_line)
{
    struct gap gap = {0};
    for (;;) {
        int byte = peek(source, 0);
        gap.end = source_spot(source);
        bool strong = gap.separator == ',' || gap.separator == ';';
        if (byte == ',' || byte == ';') {
            if (!strong)
                gap.empty_cell.line = 0;
            if ((strong || starts_line) && !gap.empty_cell.line)
                gap.empty_cell = gap.end;
            gap.separator = byte;
            skip(source, 1);
            continue;
        }
        if (byte == '"' && peek(source, 1) == '"') {
            skip(source, 2);
            continue;
        }
        enum blank blank = isdigit(byte) ? NOT_BLANK : skip_blank(source);
        gap.ends_line = blank == LINE_END || byte == END;
        if (blank == NOT_BLANK || gap.ends_line)
            return gap;
        if (blank == TAB && gap.separator == '\t' && !starts_line && !gap.empty_cell.line)
            gap.empty_cell = gap.end;
        if (!strong && gap.separator != '\t')
            gap.separator = blank == TAB ? '\t' : ' ';
    }
}

static size_t field_length(struct source *source)
{
    size_t length = 0;
    size_t ignored;
    for (int byte; length < MAX_WORD; length++) {
        byte = peek(source, length);
        if (!is_cell_mark(byte) && (byte == END || byte == ',' || byte == ';' ||
                                    find_blank(source, length, &ignored) != NOT_BLANK))
            break;
        if (byte == '\0')
            fail(source, source_spot(source), "a zero byte: this is not UTF-8 text");
    }
    return failed(source) ? 0 : length;
}

static void note_size(struct line *line, const uint8_t *text, size_t length)
{
    uint64_t value = 0;
    line->is_size &= line->fields < 2 && length > 0 && length < 20 && *text != '0';
    for (size_t i = 0; i < length && line->is_size; i++) {
        line->is_size = isdigit(text[i]);
        value = 10 * value + (text[i] - '0');
    }
    if (line->is_size)
        line->size[1] = line->size[line->fields] = value;
}

static void raise_to(size_t *most, size_t value)
{
    *most = value > *most ? value : *most;
}

/* Returns its length in characters. */
static size_t note_word(struct line *line, const uint8_t *text, size_t length)
{
    bool is_number = true;
    size_t characters = 0;
    size_t run = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_mark = is_cell_mark(text[i]);
        bool starts = (text[i] & 0xC0) != 0x80;
        bool ends = i + 1 == length || (text[i + 1] & 0xC0) != 0x80;
        is_number &= isdigit(text[i]) || strchr("+-.eE\"", text[i]);
        characters += starts;
        line->marks += is_mark;
        line->others += starts && !is_mark;
        line->variety += line->fields == 0 && ends && !is_mark && !memchr(text, text[i], i);
        run = is_mark ? run + 1 : 0;
        raise_to(&line->runs[is_drawn(text[i])], run);
    }
    line->numbers += is_number;
    line->names[role_of_word(text, length)] = true;
    return characters;
}

/* Cells with nothing between them, for as long as they last. */
static void read_unbroken(struct line_reader *reader, struct line *line)
{
    struct source *source = reader->source;
    line->drawn = is_drawn(*source->at);
    if (reader->cadence.period != 1 || is_drawn((uint8_t)reader->cadence.zeros) != line->drawn)
        reader->cadence = cadence_of(line->drawn ? "." : "0");
    for (;;) {
        cadence_read(&reader->cadence, source, reader->row);
        int byte = peek(source, 0);
        if (!is_cell_mark(byte) || is_drawn(byte) != line->drawn)
            break;
        row_add(source, reader->row, byte & 1);
        skip(source, 1);
    }
    line->marks = line->longest = line->runs[line->drawn] = reader->row->count;
    line->numbers = line->drawn && reader->row->count <= 3 ? 0 : 1;
}

static bool starts_unbroken(const uint8_t *text)
{
    return is_cell_mark(text[0]) && is_cell_mark(text[1]) && is_drawn(text[0]) == is_drawn(text[1]);
}

/* Returns the length of a field that is one cell, and otherwise 0. */
static size_t read_field(struct line_reader *reader, struct line *line)
{
    struct source *source = reader->source;
    size_t length = field_length(source);
    note_size(line, source->at, length);
    bool unbroken = line->fields == 0 && length > 1 && starts_unbroken(source->at);
    if (unbroken) {
        note_flaw(&line->as_one_cell, BAD_CELL, line->start, source->at, length);
        read_unbroken(reader, line);
        length = field_length(source);
    }
    if (length == 0)
        return 0;

    const uint8_t *text = source->at;
    int cell = unbroken ? NOT_A_CELL : parse_cell(text, length);
    if (cell == NOT_A_CELL) {
        raise_to(&line->longest,
                 note_word(line, text, length) + (unbroken ? reader->row->count : 0));
        size_t shown = unbroken && *text < 0x80 ? 1 : length;
        note_flaw(&line->flaw, BAD_CELL, source_spot(source), text, shown);
    } else {
        bool drawn = is_drawn(text[length == 3 && !isdigit(*text)]);
        if (line->fields > 0 && drawn != line->drawn)
            note_flaw(&line->flaw, MIXED_SEPARATORS, source_spot(source), NULL, 0);
        line->drawn = drawn;
        /* A # that starts a line may be the mark of a comment or a heading. */
        bool counts = line->fields > 0 || *text != '#';
        line->numbers += counts;
        line->cells += counts;
        line->marks += counts;
        raise_to(&line->longest, length);
        row_add(source, reader->row, cell);
    }
    skip(source, length);
    return cell == NOT_A_CELL ? 0 : length;
}

static void note_gap(struct line *line, const struct gap *gap)
{
    if (gap->empty_cell.line)
        note_flaw(&line->flaw, EMPTY_CELL, gap->empty_cell, NULL, 0);
    line->is_size &= !gap->empty_cell.line;
    if (line->fields == 0)
        return;
    if (line->fields > 1 && gap->separator != line->separator)
        note_flaw(&line->flaw, MIXED_SEPARATORS, gap->end, NULL, 0);
    line->separator = gap->separator;
}

/* In a row without separators, such as 1O1, the fault is one character and not the whole field. */
static void narrow_flaw(struct flaw *flaw)
{
    size_t marks = strspn(flaw->text, "01#.");
    if (flaw->kind != BAD_CELL || flaw->text[marks] <= 0 || strlen(flaw->text) < 3)
        return;
    flaw->spot.column += marks;
    flaw->text[0] = flaw->text[marks];
    flaw->text[1] = '\0';
}

/* A rule such as -----, a Markdown fence or a string's quotes part grids as an empty line does. */
static bool is_rule(const struct line *line)
{
    return line->fields == 1 && line->flaw.kind == BAD_CELL && line->marks == 0 &&
           line->variety == 1 && strchr(line->longest >= 3 ? "-=`~'" : "`\"", *line->flaw.text);
}

void read_line(struct line_reader *reader, struct line *line)
{
    struct source *source = reader->source;
    bool at_end = peek(source, 0) == END;
    row_clear(reader->row);
    struct gap gap = read_gap(source, true);
    *line = (struct line){.start = gap.end, .is_size = true};

    while (!gap.ends_line) {
        if (line->fields == 1 && line->flaw.kind == NO_FLAW)
            line->flaw = line->as_one_cell;
        note_gap(line, &gap);
        uint64_t start = source_offset(source);
        size_t length = read_field(reader, line);
        line->fields++;
        gap = read_gap(source, false);
        if (length == 0 || line->fields < 3 || line->flaw.kind != NO_FLAW || gap.ends_line ||
            gap.empty_cell.line || gap.separator != line->separator)
            continue;

        if (line->fields == 3)
            cadence_learn(&reader->cadence, source, start, length, gap.separator);
        if (reader->cadence.separator != gap.separator ||
            (reader->cadence.change > 1) != line->drawn)
            continue;
        size_t count = cadence_read(&reader->cadence, source, reader->row);
        line->fields += count;
        line->numbers += count;
        /* The last separator that it passed may be only the start of a gap. */
        if (count > 0) {
            source->at -= reader->cadence.separator_length;
            gap = read_gap(source, false);
        }
    }

    if (line->fields == 1 && line->marks > line->others)
        narrow_flaw(&line->flaw);
    if (gap.separator && gap.separator != ' ')
        line->gap = gap.empty_cell.line ? gap.empty_cell : gap.end;
    if (at_end || failed(source))
        line->kind = NO_LINE;
    else if (line->fields == 0 || is_rule(line))
        line->kind = EMPTY_LINE;
    else
        line->kind = line->flaw.kind == NO_FLAW ? ROW_LINE : OTHER_LINE;
}

enum role title_role(const struct line *line)
{
    if (line->names[BOARD] == line->names[TABLE] || line->fields > 4)
        return NO_ROLE;
    return line->names[BOARD] ? BOARD : TABLE;
}

bool looks_damaged(const struct line *line, size_t columns, bool drawn)
{
    /* A row with a label or a note on its line. */
    if (line->cells > 2 ||
        (columns > 1 && (line->cells == columns || line->runs[drawn] == columns)))
        return true;
    if ((line->names[BOARD] || line->names[TABLE]) && line->numbers <= 2)
        return false;
    if (line->fields == 1)
        return line->marks > line->others || line->numbers > 0 ||
               (line->longest == columns && line->variety <= 2);
    if (2 * line->numbers > line->fields ||
        (line->numbers > 1 && 2 * line->numbers == line->fields) || line->marks > 2 * line->others)
        return true;
    return line->fields == columns && (line->separator != ' ' || line->longest <= 3);
}
