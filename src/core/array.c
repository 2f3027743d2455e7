#include "array.h"

#include <stdlib.h>
#include <string.h>

bool jogak_array_grow(const struct allocator *allocator, void *address_of_items, size_t *capacity,
                      size_t wanted, size_t item_size)
{
    if (wanted > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = MAX(MAX(wanted, 1), 2 * *capacity);

    /* The array's pointer has a type of its own, so it is copied and not cast to void **. */
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    items = allocator->resize(allocator->user, items, *capacity * item_size, grown * item_size);
    if (!items)
        return false;
    memcpy(address_of_items, &items, sizeof items);
    *capacity = grown;
    return true;
}

void jogak_array_release(const struct allocator *allocator, void *items, size_t size)
{
    if (items)
        allocator->resize(allocator->user, items, size, 0);
}

void *jogak_default_resize(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user;
    (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}
