#include "sheet.h"

#include "scene.h"

#include <stdarg.h>
#include <string.h>

enum { MARGIN = 2, CARD_GAP = 3 };

static void wipe(struct sheet *sheet, int rows)
{
    memset(sheet->text, ' ', (size_t)rows * sizeof *sheet->text);
    memset(sheet->colours, PLAIN, (size_t)rows * sizeof *sheet->colours);
    sheet->left = sheet->right = sheet->height = 0;
}

void sheet_start(struct sheet *sheet, const struct terminal *terminal)
{
    sheet->terminal = *terminal;
    wipe(sheet, SHEET_ROWS);
}

void sheet_card(struct sheet *sheet, int width)
{
    if (sheet->right + CARD_GAP + width > sheet->terminal.width)
        sheet_flush(sheet);
    sheet->left = sheet->right ? sheet->right + CARD_GAP : MARGIN;
    sheet->right = sheet->left + width;
}

void sheet_put(struct sheet *sheet, int row, int column, int colour, const char *text)
{
    if (row >= SHEET_ROWS)
        return;
    sheet->height = MAX(sheet->height, row + 1);
    for (int x = sheet->left + column; *text && x < sheet->terminal.width; x++) {
        sheet->text[row][x] = *text++;
        sheet->colours[row][x] = (int8_t)(sheet->terminal.colour ? colour : PLAIN);
    }
}

void sheet_print(struct sheet *sheet, int row, int column, const char *format, ...)
{
    char text[SHEET_COLUMNS + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    sheet_put(sheet, row, column, PLAIN, text);
}

void sheet_cells(struct sheet *sheet, int row, int column, jogak_cells cells, jogak_box window,
                 int colour, const char *glyph)
{
    int step = (int)strlen(glyph);
    for (const jogak_span *span = cells.spans; span < cells.spans + cells.span_count; span++) {
        uint32_t end = MIN(span->column + span->length, window.left + window.width);
        for (uint32_t x = MAX(span->column, window.left); x < end; x++)
            sheet_put(sheet, row + (int)(span->row - window.top),
                      column + step * (int)(x - window.left), colour, glyph);
    }
}

static void print_row(FILE *out, const char *text, const int8_t *colours, int end)
{
    while (end > 0 && text[end - 1] == ' ' && colours[end - 1] == PLAIN)
        end--;
    for (int start = 0, x = 0; start < end; start = x) {
        while (x < end && colours[x] == colours[start])
            x++;
        if (colours[start] == PLAIN) {
            fwrite(text + start, 1, (size_t)(x - start), out);
            continue;
        }
        const struct colour *colour = &palette[colours[start]];
        fprintf(out, "\033[38;5;%d;48;5;%dm%.*s\033[0m", colour->is_dark ? 231 : 16,
                colour->terminal, x - start, text + start);
    }
    fputc('\n', out);
}

void sheet_emit(struct sheet *sheet)
{
    for (int row = 0; row < sheet->height; row++)
        print_row(sheet->terminal.out, sheet->text[row], sheet->colours[row],
                  sheet->terminal.width);
    wipe(sheet, sheet->height);
}

void sheet_flush(struct sheet *sheet)
{
    bool has_cards = sheet->height > 0;
    sheet_emit(sheet);
    if (has_cards)
        fputc('\n', sheet->terminal.out);
}

void paragraph(const struct terminal *terminal, int indent, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char text[MAX_PARAGRAPH];
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    int left = (int)strlen(text);
    int hanging = indent > 0 ? indent + 2 : 0;
    for (const char *line = text; left > 0; indent = hanging) {
        int length = MIN(left, terminal->width - indent);
        const char *space = length < left ? memrchr(line, ' ', (size_t)length + 1) : nullptr;
        length = space ? (int)(space - line) : length;
        fprintf(terminal->out, "%*s%.*s\n", indent, "", length, line);
        line += length + (space != nullptr);
        left -= length + (space != nullptr);
    }
}
