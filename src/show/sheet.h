/*
 * Drawing for a terminal: cards are laid out left to right on a sheet, which is printed whenever it
 * is full. Only ASCII is used, since Korean terminals make block characters double width.
 */
#ifndef SHEET_H
#define SHEET_H

#include "show.h"

enum { SHEET_ROWS = 104, SHEET_COLUMNS = 240, MAX_PARAGRAPH = 4096, PLAIN = -1 };

struct sheet {
    struct terminal terminal;
    int left, right; /* of the current card */
    int height;      /* in use */
    char text[SHEET_ROWS][SHEET_COLUMNS];
    int8_t colours[SHEET_ROWS][SHEET_COLUMNS]; /* in the palette, or PLAIN */
};

void sheet_start(struct sheet *sheet, const struct terminal *terminal);

/* Starts a card. Coordinates count from its top left, and whatever is off the sheet is cut. */
void sheet_card(struct sheet *sheet, int width);
void sheet_put(struct sheet *sheet, int row, int column, int colour, const char *text);
PRINTF_LIKE(4) void sheet_print(struct sheet *sheet, int row, int column, const char *format, ...);

/* Draws the cells that lie in `window`, each as `glyph`, from [row, column] on. */
void sheet_cells(struct sheet *sheet, int row, int column, jogak_cells cells, jogak_box window,
                 int colour, const char *glyph);

/* Prints the cards so far, and clears the sheet. */
void sheet_emit(struct sheet *sheet);

/* The same, with an empty line after the cards if there are any. */
void sheet_flush(struct sheet *sheet);

/* Prints a paragraph, wrapped to the terminal. Later lines are indented a little more. */
PRINTF_LIKE(3) void paragraph(const struct terminal *terminal, int indent, const char *format, ...);

#endif
