/* Answering a large file of JSON Lines, whose parts can be read at the same time. */
#ifndef RECORDS_H
#define RECORDS_H

#include "answerer.h"

/* Answers as many of the first cases as it can, which may be none, and skips their lines in
 * `input`. Nothing may have been read from that. It reports no fault of the input. */
void answer_records(struct input *input, const struct answerer *answerer);

#endif
