/* Which pixels of a PNG are 1. */
#ifndef ONES_H
#define ONES_H

#include <stdint.h>

enum ones_rule {
    ONES_BY_CONTENT,
    DARK_ONES,
    LIGHT_ONES,
    OPAQUE_ONES,
    STORED_ONES, /* of a grey image that stores only 0 and 1 */
    ALL_BUT_BACKGROUND
};

struct ones {
    enum ones_rule rule;
    uint8_t background[3];
};

#endif
