/* Small things that every part around the library uses. */
#ifndef COMMON_H
#define COMMON_H

#include <jogak.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(index) [[gnu::format(printf, index, (index) + 1)]]

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
