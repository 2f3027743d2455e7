#include "array.h"

#include "vector.h"

#include <stdlib.h>
#include <string.h>

/* Under a sanitizer there is no slack in which an overrun could hide. */
#ifdef JOGAK_SANITIZED
enum { ARRAY_ALIGNMENT = sizeof(uint64_t) };
#else
enum { ARRAY_ALIGNMENT = CACHE_LINE };
#endif

/* Items start at an aligned place in their block, and the byte before them says where. */
static size_t indent_of(const uint8_t *items)
{
    return items[-1];
}

bool jogak_array_grow(const struct allocator *allocator, void *address_of_items, size_t *capacity,
                      size_t wanted, size_t item_size)
{
    if (wanted > (SIZE_MAX - ARRAY_ALIGNMENT) / 2 / item_size)
        return false;
    const size_t grown = MAX(MAX(wanted, 1), 2 * *capacity);
    const size_t old_size = *capacity * item_size;

    /* The array's pointer has a type of its own, so it is copied and not cast to void **. */
    uint8_t *items;
    memcpy(&items, address_of_items, sizeof items);
    const size_t old_indent = items ? indent_of(items) : 0;
    uint8_t *block = allocator->resize(allocator->user, items ? items - old_indent : nullptr,
                                       items ? old_size + ARRAY_ALIGNMENT : 0,
                                       grown * item_size + ARRAY_ALIGNMENT);
    if (!block)
        return false;
    const size_t indent = ARRAY_ALIGNMENT - (uintptr_t)block % ARRAY_ALIGNMENT;
    items = block + indent;
    if (indent != old_indent)
        memmove(items, block + old_indent, old_size);
    items[-1] = (uint8_t)indent;
    memcpy(address_of_items, &items, sizeof items);
    *capacity = grown;
    return true;
}

void jogak_array_release(const struct allocator *allocator, void *items, size_t size)
{
    if (items)
        allocator->resize(allocator->user, (uint8_t *)items - indent_of(items),
                          size + ARRAY_ALIGNMENT, 0);
}

void *jogak_default_resize(void *, void *block, size_t, size_t new_size)
{
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return nullptr;
}
