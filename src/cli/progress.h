/* One line on standard error, if that is a terminal and the work has lasted a second. */
#ifndef PROGRESS_H
#define PROGRESS_H

#include "../common.h"

/* Starts the second again. */
void progress_start(void);
PRINTF_LIKE(1) void progress_show(const char *format, ...);
void progress_clear(void);

#endif
