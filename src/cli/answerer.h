/* What a command does with each case of its input. */
#ifndef ANSWERER_H
#define ANSWERER_H

#include "files.h"

struct answerer {
    jogak_options rules;
    struct read_options reading;
    void (*answer)(void *user, jogak_context *context, const struct grid pair[2], FILE *out);
    void *user;
    enum {
        IN_ORDER,
        FIRST_ALONE, /* the others may be answered on several threads, in any order */
        FREELY       /* so may the first, and any case more than once */
    } calls;
};

#endif
