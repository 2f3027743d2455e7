#include "items.h"

static void check_separator(struct frame *frame, int separator, const struct token *token)
{
    if (frame->separator != UNKNOWN_SEPARATOR && frame->separator != separator)
        note(&frame->as_row, MIXED_SEPARATORS, token);
    frame->separator = separator;
}

void read_in_cadence(struct brackets *brackets, struct frame *frame)
{
    const struct cadence *cadence = &brackets->cadence;
    if (frame->separator != UNKNOWN_SEPARATOR && frame->separator != cadence->separator)
        return;
    size_t count = cadence_read(cadence, brackets->lexer.source, brackets->row);
    if (count == 0)
        return;
    frame->numbers += (uint32_t)count;
    /* The blank after one cell may be only the padding before a comma. */
    if (count > 1 || cadence->separator == BY_COMMAS)
        frame->separator = cadence->separator;
    frame->latest = cadence->separator == BY_COMMAS ? SEPARATOR : CELL_ITEM;
    frame->before_separator = CELL_ITEM;
    brackets->cell_start = 0;
}

void count_bare_cells(struct brackets *brackets, const struct token *token)
{
    size_t digits = 0;
    while (digits < token->length && (token->text[digits] | 1) == '1')
        digits++;
    if (token->kind != CELL && digits < token->length) {
        brackets->bare_cells = 0;
        return;
    }
    size_t before = brackets->bare_cells;
    brackets->bare_cells += token->kind == CELL ? 1 : digits;
    if (before >= SURELY_A_ROW && brackets->bare_cells >= SURELY_A_GRID)
        fail(brackets->lexer.source, token->spot,
             "cells outside any bracket, in a text whose grids are bracketed");
}

void take_number(struct brackets *brackets, struct frame *frame, const struct token *token)
{
    struct source *source = brackets->lexer.source;
    note(&frame->as_grid, STRAY_TEXT, token);
    if (token->kind == NUMBER)
        note(&frame->as_row, BAD_CELL, token);
    if (previous_item(frame) == CELL_ITEM) {
        int separator = frame->latest == SEPARATOR ? BY_COMMAS : BY_BLANKS;
        check_separator(frame, separator, token);
        if (separator == BY_BLANKS && token->touches && brackets->cell_start)
            note(&frame->as_row, MIXED_SEPARATORS, token);
        if (frame->as_row.kind == NO_FLAW && frame->numbers == 1)
            cadence_learn(&brackets->cadence, source, brackets->cell_start, brackets->cell_length,
                          separator);
    }
    frame->latest = CELL_ITEM;
    if (frame->as_row.kind == NO_FLAW) {
        size_t before = frame->numbers;
        const uint8_t *after = source->at + token->length;
        if (after < source->end && *after != frame->closer)
            read_in_cadence(brackets, frame);
        if (frame->numbers > before) {
            brackets->lexer.token.length = 0;
            return;
        }
        row_add(source, brackets->row, token->cell);
    }
    frame->numbers++;
    brackets->cell_start = source_offset(source);
    brackets->cell_length = token->length;
}

void end_prefix(struct brackets *brackets, struct frame *frame)
{
    if (frame->has_prefix)
        adopt(&frame->as_grid, &brackets->prefix);
    frame->has_prefix = frame->list_word = false;
}

void take_separator(struct brackets *brackets, struct frame *frame, const struct token *token)
{
    end_prefix(brackets, frame);
    if (frame->latest == NO_ITEM || frame->latest == SEPARATOR) {
        note(&frame->as_row, EMPTY_CELL, token);
        note(&frame->as_grid, BAD_ROW, token);
    } else {
        frame->before_separator = frame->latest;
    }
    if (token->kind == SEMICOLON) {
        note(&frame->as_row, MIXED_SEPARATORS, token);
        frame->others++;
    }
    frame->latest = SEPARATOR;
    frame->has_comma = true;
}

void take_other(struct brackets *brackets, struct frame *frame, const struct token *token)
{
    static const uint8_t quoted[] = "quoted text";
    if (token->kind == QUOTE)
        note_flaw(&frame->as_row, BAD_CELL, token->spot, quoted, sizeof quoted);
    note(&frame->as_row, BAD_CELL, token);
    bool elides = token->length == 3 && (*token->text == '.' || !memcmp(token->text, "\u2026", 3));
    if (frame->latest == ROW_ITEM || elides) {
        note(&frame->as_grid, STRAY_TEXT, token);
    } else if (!frame->has_prefix && frame->as_grid.kind == NO_FLAW) {
        brackets->prefix.kind = NO_FLAW;
        note(&brackets->prefix, STRAY_TEXT, token);
        frame->has_prefix = true;
    }
    if (token->kind == WORD)
        frame->list_word |= makes_a_list(token->text, token->length);
    if (token->kind == EQUALS || token->kind == COLON)
        frame->list_word = false;
    if (token->kind == QUOTE && frame->latest == NO_ITEM && frame->closer == '}')
        frame->must_close = true;
    frame->others += token->kind != QUOTE;
    frame->latest = OTHER_ITEM;
}
