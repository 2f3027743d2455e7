/* Answering a stream of cases, in order, on several threads if there are many. */
#ifndef STREAM_H
#define STREAM_H

#include "files.h"

/* Writes one case's answer. Cases are numbered from 0. */
typedef void answer_fn(const void *user, jogak_context *context, const struct grid pair[2],
                       uint64_t number, FILE *out);

/* With `in_parallel`, `answer` may run on several threads at once. Returns how many cases. */
uint64_t answer_stream(const char *path, struct read_options reading, jogak_options rules,
                       bool in_parallel, answer_fn *answer, const void *user);

#endif
