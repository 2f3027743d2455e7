#ifndef SNIFF_H
#define SNIFF_H

#include "source.h"

enum form { UNKNOWN_FORM, BRACKETS, ROWS, IMAGES };

/* Tells the form from the start of the input. One that jogak cannot read is named in an error. */
enum form sniff(struct source *source);

#endif
