#ifndef AGREE_H
#define AGREE_H

#include "bitmap.h"

/*
 * Runs every job on `context`, which was made with `rules`, and compares all their results with
 * the model's. Returns null if they agree, and otherwise names the first that does not.
 */
const char *find_disagreement(jogak_context *context, const jogak_options *rules,
                              struct bitmap board, struct bitmap table, jogak_layout layout);

#endif
