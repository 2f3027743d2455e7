/* The contest's constraints. */
#ifndef CONSTRAINTS_H
#define CONSTRAINTS_H

#include <jogak.h>

enum { CONTEST_MIN_SIZE = 3, CONTEST_MAX_SIZE = 50, CONTEST_MAX_CELLS = 6 };

/* Null for a contest case, and otherwise the first constraint that it breaks. `context` has just
 * matched these grids, with this summary. */
const char *contest_breach(const jogak_context *context, const jogak_summary *summary,
                           const jogak_grid *board, const jogak_grid *table);

#endif
