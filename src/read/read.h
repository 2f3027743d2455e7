/* From bytes, in any of the forms in docs/input.md, to grids. For text alone, see text/text.h. */
#ifndef READ_H
#define READ_H

#include "image/ones.h"
#include "input.h"

/* All zeros is the default. */
struct read_options {
    struct ones ones;
    bool value_is_chosen;    /* the user has said whose regions are sought, those of 0 or of 1 */
    jogak_resize_fn *resize; /* for grids; it is given no `user` */
};

/* Null if memory ran out. */
struct reader *reader_new(read_fn *read, void *user, struct read_options options);
void reader_free(struct reader *reader);

/* The next board and table. False at the end of the input, or with an error. */
bool reader_next_case(struct reader *reader, struct grid pair[2]);

/*
 * A record is a line that ends with the brace after its one case, names both grids by keys, and
 * leaves nothing open or to be reported, as in JSON Lines. No record changes how the next is read.
 *
 * Returns the bytes of the next line if it is a record. After 0 the reader is of no more use.
 */
uint64_t reader_next_record(struct reader *reader, struct grid pair[2]);

/* For an input that starts after so many lines of a file. */
void reader_skip_lines(struct reader *reader, uint64_t lines);

/* The one grid that the whole input is. `role` is what messages call it. */
bool reader_only_grid(struct reader *reader, enum role role, struct grid *grid);

const struct read_error *reader_error(const struct reader *reader);
const struct passed_lines *reader_passed_lines(const struct reader *reader);

#endif
