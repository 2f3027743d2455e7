/*
 * The quickest way through a grid of short rows. Where each cell is one mark, every row's text is
 * the same but for those marks. A row is held against the text of all 0s and that of all 1s:
 *
 *     zeros   ,[0,0,0,0]
 *     ones    ,[1,1,1,1]
 *     text    ,[0,1,1,0]      each byte equals one of the two above it
 */
#ifndef STENCIL_H
#define STENCIL_H

#include "cadence.h"

/* Does what cadence_read_rows does, for as long as the rows are of that kind. */
void stencil_read_rows(const struct cadence *cadence, const struct row_frame *frame,
                       struct source *source, struct grid *grid, size_t most);

#endif
