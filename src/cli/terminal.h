#ifndef TERMINAL_H
#define TERMINAL_H

#include "../show/sheet.h"

/* Standard output, as wide as its window or $COLUMNS. */
struct terminal standard_terminal(void);

#endif
