/*
 * Work on one square of cells, of 16 or 32 a side. A slice is as many of its rows as a vector
 * holds, but never more than the smaller square has.
 */
#ifndef JOGAK_SLICES_H
#define JOGAK_SLICES_H

#include "vector.h"

#if VECTOR_BYTES == 64
enum { SLICE_BYTES = 32 };
#else
enum { SLICE_BYTES = VECTOR_BYTES };
#endif
enum { SLICE_SHORTS = SLICE_BYTES / 2 };

typedef uint16_t slice __attribute__((vector_size(SLICE_BYTES)));
typedef uint32_t int_slice __attribute__((vector_size(SLICE_BYTES)));
typedef uint64_t word_slice __attribute__((vector_size(SLICE_BYTES)));

ALWAYS_INLINE slice load_slice(const void *from)
{
    slice rows;
    memcpy(&rows, from, sizeof rows);
    return rows;
}

ALWAYS_INLINE void store_slice(void *to, slice rows)
{
    memcpy(to, &rows, sizeof rows);
}

ALWAYS_INLINE void toggle_slice(void *bytes, slice rows)
{
    store_slice(bytes, load_slice(bytes) ^ rows);
}

ALWAYS_INLINE void copy_square(void *to, const void *from, unsigned side)
{
    UNROLLED
    for (size_t i = 0; i < side * side / 8; i += SLICE_BYTES)
        store_slice((uint8_t *)to + i, load_slice((const uint8_t *)from + i));
}

/* `count` is less than `side`. */

ALWAYS_INLINE slice rows_left(slice rows, unsigned count, unsigned side)
{
    return side == 16 ? rows << count : (slice)((int_slice)rows << count);
}

ALWAYS_INLINE slice rows_right(slice rows, unsigned count, unsigned side)
{
    return side == 16 ? rows >> count : (slice)((int_slice)rows >> count);
}

/* The slice, and zeros after it. */
ALWAYS_INLINE byte_vector vector_of(slice rows)
{
#if VECTOR_BYTES == 64
    return (byte_vector)_mm512_zextsi256_si512((__m256i)rows);
#else
    return (byte_vector)rows;
#endif
}

#endif
