/*
 * A temporary folder, and the processes that are started for a check. Both are removed however the
 * command ends. Finding a solution's stray processes, and their memory, needs Linux.
 */
#ifndef WORKSPACE_H
#define WORKSPACE_H

#include "../base/base.h"

/* Returns the folder, which children also get as TMPDIR. */
const char *workspace_open(void);
void workspace_close(void);

void workspace_write(const char *name, const void *bytes, size_t size);
void workspace_link(const char *name, const char *target);

/* Becomes readable when a child ends or the user interrupts. */
int workspace_alarm(void);

/* Empties the alarm. After an interruption, this cleans up and does not return. */
void workspace_attend(void);

/* The peak memory of all descendants together, less `allowance` for each. In KiB. */
uint64_t descendants_memory(uint64_t allowance);

void kill_descendants(void);

#endif
