/* What separates words without meaning anything: white space, and what web pages add to it. */
#ifndef BLANKS_H
#define BLANKS_H

#include "source.h"

enum blank { NOT_BLANK, SPACE, TAB, LINE_END };

/* What kind of blank lies `ahead`, and how many bytes it has. */
enum blank find_blank(struct source *source, size_t ahead, size_t *length);

/* Passes one blank, if one is next. */
enum blank skip_blank(struct source *source);

/* Passes one character of any kind, or one blank. */
enum blank skip_any(struct source *source);

#endif
