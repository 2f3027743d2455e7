/* Arrays that grow through the context's allocator and keep their memory from job to job. */
#ifndef JOGAK_ARRAY_H
#define JOGAK_ARRAY_H

#include <jogak.h>

struct allocator {
    jogak_resize_fn *resize;
    void *user;
};

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

typedef ARRAY(uint8_t) u8_array;
typedef ARRAY(uint32_t) u32_array;
typedef ARRAY(uint64_t) u64_array;

/* Makes room for `wanted` items in all, which may move them. False if memory ran out. Even for none
 * there is then a block, since C allows no arithmetic on a null pointer. */
#define RESERVE(allocator, array, wanted)                                                          \
    (((array).items && (wanted) <= (array).capacity) ||                                            \
     jogak_array_grow(allocator, &(array).items, &(array).capacity, wanted,                        \
                      sizeof *(array).items))

#define RELEASE(allocator, array)                                                                  \
    jogak_array_release(allocator, (array).items, (array).capacity * sizeof *(array).items)

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        auto swapped = (a);                                                                        \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

bool jogak_array_grow(const struct allocator *allocator, void *address_of_items, size_t *capacity,
                      size_t wanted, size_t item_size);
void jogak_array_release(const struct allocator *allocator, void *items, size_t size);

jogak_resize_fn jogak_default_resize;

#endif
