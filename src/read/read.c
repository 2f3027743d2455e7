/* Choosing the reader for the input's form, and pairing up the grids that it finds. */
#include "brackets.h"
#include "images.h"
#include "rows.h"
#include "sniff.h"

#include <stdio.h>
#include <stdlib.h>

struct reader {
    struct source source;
    enum form form;
    bool found_grid;
    bool trusts_hints; /* the first grid had one, so they stand before their grids, not after */
    struct brackets brackets;
    struct rows rows;
    struct row row;
};

struct reader *reader_new(read_fn *read, void *user)
{
    struct reader *reader = calloc(1, sizeof *reader);
    uint8_t *buffer = malloc(1);
    if (!reader || !buffer) {
        free(reader);
        free(buffer);
        return NULL;
    }
    reader->source = (struct source){
        .at = buffer, .end = buffer, .buffer = buffer, .read = read, .user = user, .line = 1};
    reader->brackets.lexer.source = reader->rows.reader.source = &reader->source;
    reader->brackets.row = reader->rows.reader.row = &reader->row;
    return reader;
}

void reader_free(struct reader *reader)
{
    if (reader)
        free(reader->source.buffer);
    free(reader);
}

const struct read_error *reader_error(const struct reader *reader)
{
    return &reader->source.error;
}

static bool next_image(struct reader *reader, enum role role, struct grid *grid)
{
    struct source *source = &reader->source;
    if (starts_pbm(source))
        return read_pbm(source, &reader->row, role, grid);
    return source_match(source, 0, "\x89PNG") && read_png(source, grid);
}

static bool next_grid(struct reader *reader, enum role role, struct grid *grid)
{
    if (reader->form == UNKNOWN_FORM)
        reader->form = sniff(&reader->source);
    bool found = false;
    if (reader->form == BRACKETS)
        found = brackets_next(&reader->brackets, role, grid);
    else if (reader->form == ROWS)
        found = rows_next(&reader->rows, role, grid);
    else if (reader->form == IMAGES)
        found = next_image(reader, role, grid);

    if (found && !reader->found_grid)
        reader->trusts_hints = grid->hinted != NO_ROLE || grid->named != NO_ROLE;
    reader->found_grid |= found;
    if (!reader->found_grid)
        fail(&reader->source, source_spot(&reader->source),
             "no grid found; expected rows of 0 and 1, such as [[0,1],[1,1]], outside any comment");
    return found && !failed(&reader->source);
}

bool order_by_names(struct grid pair[2], struct read_error *error)
{
    if (pair[0].named == TABLE && pair[1].named == BOARD) {
        struct grid table = pair[0];
        pair[0] = pair[1];
        pair[1] = table;
    }
    if (pair[0].named != TABLE && pair[1].named != BOARD)
        return true;
    bool second = pair[1].named == BOARD;
    *error = (struct read_error){.kind = READ_BAD_INPUT, .spot = pair[second].start};
    snprintf(error->message, sizeof error->message, "%s",
             second ? "the second grid is named as a board, where a table is expected"
                    : "the first grid is named as a table, where a board is expected");
    return false;
}

/* One hint alone may be chance, but not one for each grid. */
static void follow_hints(struct grid pair[2])
{
    enum role roles[2];
    for (int i = 0; i < 2; i++)
        roles[i] = pair[i].named != NO_ROLE ? pair[i].named : pair[i].hinted;
    for (int i = 0; i < 2 && roles[0] != NO_ROLE && roles[1] != NO_ROLE; i++)
        pair[i].named = roles[i];
}

bool reader_next_case(struct reader *reader, struct grid pair[2])
{
    struct source *source = &reader->source;
    if (!next_grid(reader, BOARD, &pair[0]))
        return false;
    enum role other = pair[0].named == TABLE ? BOARD : TABLE;
    if (next_grid(reader, other, &pair[1])) {
        struct read_error error;
        if (reader->trusts_hints)
            follow_hints(pair);
        return order_by_names(pair, &error) || fail(source, error.spot, "%s", error.message);
    }
    bool may_be_two = reader->form == ROWS && pair[0].view.rows == 2 * pair[0].view.columns;
    return fail(source, pair[0].start, "one grid found, the %s is missing%s", role_name(other),
                may_be_two ? "; if these rows are both grids, put an empty line between them" : "");
}

bool reader_only_grid(struct reader *reader, enum role role, struct grid *grid)
{
    reader->rows.one_grid = true;
    if (!next_grid(reader, role, grid))
        return false;
    struct grid second = {0};
    if (next_grid(reader, role, &second))
        fail(&reader->source, second.start,
             "a second grid starts here, where only one is expected");
    grid_free(&second);
    return !failed(&reader->source);
}
