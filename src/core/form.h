/* From a shape's form, of whichever kind (see census.h), back to its corners. */
#ifndef JOGAK_FORM_H
#define JOGAK_FORM_H

#include "census.h"
#include "corners.h"

bool jogak_form_to_corners(const struct allocator *allocator, const struct shape *shape,
                           struct corners *corners);

#endif
