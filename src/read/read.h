/* From bytes, in any of the forms in docs/input.md, to grids. */
#ifndef READ_H
#define READ_H

#include <jogak.h>
#include <sys/types.h>

/* Both count from 1, and columns count characters. Line 0 is "nowhere in particular". */
struct spot {
    uint64_t line, column;
};

enum role { NO_ROLE, BOARD, TABLE };

/* A bit a cell. Starts as all zeros, and keeps its memory when it is read into again. */
struct grid {
    jogak_grid view;
    uint8_t *bits;
    size_t capacity;
    struct spot start;
    enum role named;  /* by its key or variable, or a title above bare rows */
    enum role hinted; /* by the text before it */
};

void grid_free(struct grid *grid);

struct read_error {
    enum { READ_OK, READ_BAD_INPUT, READ_NO_MEMORY } kind;
    struct spot spot;
    char message[320]; /* may quote the input, control codes and all */
};

/* Works like read(2). */
typedef ssize_t read_fn(void *user, void *buffer, size_t size);

/* Null if memory ran out. */
struct reader *reader_new(read_fn *read, void *user);
void reader_free(struct reader *reader);

/* The next board and table. False at the end of the input, or with an error. */
bool reader_next_case(struct reader *reader, struct grid pair[2]);

/* The one grid that the whole input is. `role` is what messages call it. */
bool reader_only_grid(struct reader *reader, enum role role, struct grid *grid);

const struct read_error *reader_error(const struct reader *reader);

/* Puts a pair in order by its names. False if they contradict each other or the order. */
bool order_by_names(struct grid pair[2], struct read_error *error);

#endif
