/* What lies between the brackets. Each item is noted both for a row and for a grid. */
#ifndef ITEMS_H
#define ITEMS_H

#include "brackets.h"

/* Fewer numbers than this may be a size or a point; this many are meant as cells. */
enum { SURELY_A_ROW = 3, SURELY_A_GRID = 9 };

static inline void note(struct flaw *flaw, enum flaw_kind kind, const struct token *token)
{
    note_flaw(flaw, kind, token->spot, token->text, token->length);
}

static inline void adopt(struct flaw *flaw, const struct flaw *other)
{
    if (flaw->kind == NO_FLAW && other->kind != NO_FLAW)
        *flaw = *other;
}

static inline enum item previous_item(const struct frame *frame)
{
    return frame->latest == SEPARATOR ? frame->before_separator : frame->latest;
}

/* Reads on, from where a cell may start, for as long as the text keeps its cadence. */
void read_in_cadence(struct brackets *brackets, struct frame *frame);

/* Text that mixes the two forms would otherwise lose its bare grids without a word. */
void count_bare_cells(struct brackets *brackets, const struct token *token);

void take_number(struct brackets *brackets, struct frame *frame, const struct token *token);

void end_prefix(struct brackets *brackets, struct frame *frame);

void take_separator(struct brackets *brackets, struct frame *frame, const struct token *token);

void take_other(struct brackets *brackets, struct frame *frame, const struct token *token);

#endif
