/*
 * A wrong guess between brackets and rows cannot be misread: each of the two readers refuses the
 * other's grids.
 */
#include "sniff.h"

#include "blanks.h"
#include "images.h"

#include <ctype.h>
#include <string.h>

enum { ROWS_ENOUGH = 3, CELLS_ENOUGH = 4096 };

static bool refuse_other_formats(struct source *source)
{
    static const struct {
        const char *magic, *advice;
    } formats[] = {
        {"\xFF\xFE", "UTF-16 text; save it as UTF-8"},
        {"\xFE\xFF", "UTF-16 text; save it as UTF-8"},
        {"\xFF\xD8\xFF", "a JPEG image; convert it to PNG or PBM"},
        {"GIF8", "a GIF image; convert it to PNG or PBM"},
        {"II*", "a TIFF image; convert it to PNG or PBM"},
        {"PK\3\4", "a workbook or a zip archive; save the sheet as CSV"},
        {"\x1F\x8B", "compressed with gzip; unpack it first"},
        {"\x93NUMPY", "a NumPy array file; write it with numpy.savetxt"},
        {"{\\rtf", "rich text; save it as plain text"},
    };
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (source_match(source, 0, formats[i].magic))
            return !fail(source, (struct spot){0}, "this is %s", formats[i].advice);
    if (peek(source, 0) == 'P' && peek(source, 1) >= '2' && peek(source, 1) <= '7' &&
        peek(source, 1) != '4' && isspace(peek(source, 2)))
        return !fail(source, (struct spot){0},
                     "this is a grey or colour Netpbm image; convert it to PNG or PBM");
    return false;
}

/* Nested brackets, or a few lines of nothing but cells: whichever comes first. */
static enum form sniff_text(struct source *source)
{
    size_t depth = 0;
    size_t row_lines = 0;
    size_t cells = 0;
    bool only_cells = true;
    bool saw_bracket = false;
    bool saw_row = false;
    size_t length;
    for (size_t ahead = 0; ahead < MAX_LOOKAHEAD; ahead += length) {
        int byte = peek(source, ahead);
        enum blank blank = find_blank(source, ahead, &length);
        if (blank == LINE_END || byte == END) {
            saw_row |= only_cells && cells > 1;
            row_lines = only_cells && cells > 1 ? row_lines + 1 : 0;
            cells = 0;
            only_cells = true;
        } else if (blank == NOT_BLANK) {
            length = 1;
            bool opens = byte == '[' || byte == '{' || byte == '(';
            depth += opens;
            depth -= depth > 0 && (byte == ']' || byte == '}' || byte == ')');
            saw_bracket |= byte == '[' || byte == '{';
            cells += byte == '0' || byte == '1' || byte == '.';
            only_cells &= byte != '\0' && strchr("01#.,;\"e+", byte);
        }
        if (depth > 1)
            return BRACKETS;
        if (row_lines == ROWS_ENOUGH || (only_cells && cells == CELLS_ENOUGH))
            return ROWS;
        if (byte == END)
            break;
    }
    return saw_bracket && !saw_row ? BRACKETS : ROWS;
}

enum form sniff(struct source *source)
{
    /* A byte order mark takes no column. */
    size_t mark = source_match(source, 0, "\uFEFF");
    source->at += mark;
    source->column_offset += mark;
    if (starts_pbm(source) || source_match(source, 0, "\x89PNG"))
        return IMAGES;
    return refuse_other_formats(source) ? UNKNOWN_FORM : sniff_text(source);
}
