/*
 * For bits.c, steps of eight items. One takes a byte where bits are dense, half a word where they
 * are fewer, and where they are rare a byte that has some.
 */
#ifndef JOGAK_BITS_LOOKED_UP_H
#define JOGAK_BITS_LOOKED_UP_H

#include "kernel.h"
#include "lanes.h"

ALWAYS_INLINE void list_eight(uint32_t *list, const uint64_t *offsets, int_vector bases)
{
    UNROLLED
    for (size_t lane = 0; lane < 8; lane += VECTOR_INTS)
        store_vector(list + lane,
                     (byte_vector)(widen_bytes((const uint8_t *)offsets + lane) + bases));
}

/* These return the list's new end. */

ALWAYS_INLINE uint32_t *list_bytes(uint32_t *list, const uint8_t *bytes, size_t count,
                                   int_vector bases)
{
    UNROLLED
    for (size_t i = 0; i < count; i++, bases += 8) {
        const unsigned byte = bytes[i];
        list_eight(list, &KERNEL(bit_positions)[byte], bases);
        list += count_bits(byte);
    }
    return list;
}

ALWAYS_INLINE uint32_t *list_words(uint32_t *list, const uint64_t *words, size_t count,
                                   int_vector bases)
{
    for (size_t i = 0; i < count; i++, bases += 64)
        list = list_bytes(list, (const uint8_t *)(words + i), 8, bases);
    return list;
}

ALWAYS_INLINE uint32_t *list_marked_bytes(uint32_t *list, const uint64_t *words, size_t count,
                                          int_vector bases, const uint64_t *marks)
{
    uint32_t places[8 * LIST_CHUNK_WORDS + LIST_SLACK];
    const uint32_t *end = list_words(places, marks, (count + 7) / 8, (int_vector){});
    for (const uint32_t *place = places; place < end; place++)
        list = list_bytes(list, (const uint8_t *)words + *place, 1, bases + 8 * *place);
    return list;
}

enum { PEELED = 6, EXPONENT_BIT = 23, EXPONENT_BIAS = 127 };

/* Removes each lane's lowest bits, and gives a byte for each: the exponent that it has as a float.
 */
ALWAYS_INLINE word_vector peel(int_vector *lanes, int count)
{
    typedef float float_vector __attribute__((vector_size(VECTOR_BYTES)));
    int_vector bytes = {};
    UNROLLED
    for (int i = 0; i < count; i++) {
        const signed_int_vector lowest = (signed_int_vector)(*lanes & ~(*lanes - 1));
        const int_vector real = (int_vector) __builtin_convertvector(lowest, float_vector);
        bytes |= i < 3 ? real >> (EXPONENT_BIT - 8 * i) : real << 1;
        *lanes &= *lanes - 1;
    }
    return (word_vector)bytes;
}

ALWAYS_INLINE uint32_t *list_halves(uint32_t *list, const uint64_t *words, size_t count,
                                    int_vector bases)
{
    const size_t whole = count - count % VECTOR_WORDS;
    uint64_t exponents[2][LIST_CHUNK_WORDS];
    for (size_t i = 0; i < whole; i += VECTOR_WORDS) {
        int_vector lanes = (int_vector)load_vector(words + i);
        const word_vector first = peel(&lanes, 4);
        const word_vector next = peel(&lanes, PEELED - 4);
        store_vector(exponents[0] + i, (byte_vector)((first & UINT32_MAX) | next << 32));
        store_vector(exponents[1] + i, (byte_vector)(first >> 32 | next >> 32 << 32));
    }
    bases -= EXPONENT_BIAS;
    for (size_t i = 0; i < whole; i += VECTOR_WORDS) {
        UNROLLED
        for (size_t half = 0; half < VECTOR_INTS; half++, bases += 32) {
            const uint8_t *bytes = (const uint8_t *)(words + i) + 4 * half;
            const size_t set = count_bits(get_lane(bytes, 0, 32));
            list_eight(list, &exponents[half % 2][i + half / 2], bases);
            if (__builtin_expect(set > PEELED, 0))
                list_bytes(list, bytes, 4, bases + EXPONENT_BIAS);
            list += set;
        }
    }
    return list_words(list, words + whole, count - whole, bases + EXPONENT_BIAS);
}

/* `marks` has a bit for each byte that is not 0, and so many are `marked`. */
ALWAYS_INLINE uint32_t *list_chunk(uint32_t *list, const uint64_t *words, size_t count,
                                   int_vector bases, const uint64_t *marks, size_t marked)
{
    return marked > 5 * count   ? list_words(list, words, count, bases)
           : marked > 2 * count ? list_halves(list, words, count, bases)
                                : list_marked_bytes(list, words, count, bases, marks);
}

ALWAYS_INLINE uint8_t *list_word_as_bytes(uint8_t *list, const uint64_t *word, uint8_t base)
{
    uint64_t bases = base * EACH_BYTE;
    UNROLLED
    for (size_t i = 0; i < 8; i++, bases += 8 * EACH_BYTE) {
        const unsigned byte = ((const uint8_t *)word)[i];
        store_word(list, bases + KERNEL(bit_positions)[byte]);
        list += count_bits(byte);
    }
    return list;
}

#endif
