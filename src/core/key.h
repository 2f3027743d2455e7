/*
 * Keys, as docs/library.md defines them. People store them, so the format can never change, and it
 * must not depend on which orientation the kernel takes as canonical.
 */
#ifndef JOGAK_KEY_H
#define JOGAK_KEY_H

#include "corners.h"

struct keys {
    ARRAY(char) text; /* the latest that was written */
    span_array spans; /* the cells of the latest that was read */

    u64_array corners, rival_corners;
    u32_array links, span_links;
};

/* Writes keys->text for a shape that may take the first `orientations`. False without memory. */
bool jogak_keys_write(const struct allocator *allocator, struct keys *keys, struct corners *shape,
                      unsigned orientations);

/* Writes keys->spans. Until the key is known to be one, memory follows its length and its width. */
jogak_status jogak_keys_read(const struct allocator *allocator, struct keys *keys, const char *key);

void jogak_keys_release(const struct allocator *allocator, struct keys *keys);

#endif
