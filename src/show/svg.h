/* What the pictures share. */
#ifndef SVG_H
#define SVG_H

#include <jogak.h>
#include <stdio.h>

#define CLOTH "#ECEFF4"
#define INK "#14171F"

/* Opens a white picture of this many pixels. The title must need no escaping. */
void svg_start(FILE *out, double width, double height, const char *title);

/* Shapes that follow are outlined, if `visible`, in a group whose unit is `cell` pixels. */
void svg_start_outlines(FILE *out, double cell, bool visible);

/* A rectangle for each span, in units of a cell. There must be at least one. */
void svg_cells(FILE *out, jogak_cells cells, const char *fill);

/* Faint lines between the cells. */
void svg_grid_lines(FILE *out, size_t rows, size_t columns);

#endif
