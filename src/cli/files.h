/* The files that the commands read and write. Any failure ends the command with its cause. */
#ifndef FILES_H
#define FILES_H

#include "fatal.h"

#include "../read/read.h"

struct input {
    const char *name;
    int file;
    bool is_terminal;
    uint64_t bytes_read;
    struct reader *reader;
    /* If set, called before a wait for input, so that the answers so far need not wait too. */
    void (*before_waiting)(void *user);
    void *user;
};

/* "-" is standard input. */
void input_open(struct input *input, const char *path, struct read_options options);

/* Passes the next lines of a file, before its reader has read any. */
void input_skip(struct input *input, uint64_t bytes, uint64_t lines);

/* Also reports the grids that the reader passed over, and its error if it has one. */
void input_close(struct input *input);

[[noreturn]] void refuse_input(const char *path, struct spot spot, const char *cause);
void read_only_grid(const char *path, struct read_options options, enum role role,
                    struct grid *grid);

/* A board and a table, each from its own file. Large files are read at once if `in_parallel`. */
void read_pair(char *const paths[2], struct read_options options, bool in_parallel,
               struct grid pair[2]);

/* A file that gets its name only once it is whole, so that a failure leaves an old one alone. */
struct output {
    FILE *file;
    const char *name;
    char *target, *draft;
};

void output_open(struct output *output, const char *path);
void output_close(struct output *output);

/* Removes the draft, and ends the command with the cause in errno. */
[[noreturn]] void output_abandon(const struct output *output);

/* Ends the command if something has this name. */
void refuse_to_overwrite(const char *path);

#endif
