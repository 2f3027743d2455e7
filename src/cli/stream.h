/* Answering a stream of cases, in order, on several threads if there are many. */
#ifndef STREAM_H
#define STREAM_H

#include "answerer.h"

void answer_stream(const char *path, const struct answerer *answerer);

#endif
