/* What a command does with each case of its input. */
#ifndef ANSWERER_H
#define ANSWERER_H

#include "files.h"

struct answerer {
    jogak_options rules;
    struct read_options reading;
    void (*answer)(void *user, jogak_context *context, const struct grid pair[2], FILE *out);
    void *user;
    /* If so, `answer` may run on several threads, in any order, and more than once for a case. */
    bool only_writes;
};

#endif
