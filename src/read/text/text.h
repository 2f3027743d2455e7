/* Cases from text. This needs only the C library, and never prints or ends the process. */
#ifndef TEXT_H
#define TEXT_H

#include "../source.h"

/* Null if memory ran out; otherwise the caller frees it. Errors are left in `source`. */
struct text *text_new(struct source *source);

/* The next board and table. False at the end of the input, or with an error. */
bool text_next_case(struct text *text, struct grid pair[2]);

/* False unless the next line is a record (see ../read.h). */
bool text_next_record(struct text *text, struct grid pair[2]);

/* The one grid that the whole input is. `role` is what messages call it. */
bool text_only_grid(struct text *text, enum role role, struct grid *grid);

#endif
