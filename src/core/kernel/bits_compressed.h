/*
 * For bits.c, steps of a word: one instruction of AVX-512 picks its positions from the numbers up
 * to
 * 63. Where bits are rare, the bytes that have some are first pushed together into fewer words.
 */
#ifndef JOGAK_BITS_COMPRESSED_H
#define JOGAK_BITS_COMPRESSED_H

#include "kernel.h"

/* The bytes that have a bit in `kept`, and then some of no meaning. */
ALWAYS_INLINE byte_vector compress(byte_vector bytes, uint64_t kept)
{
    return (byte_vector)_mm512_mask_compress_epi8((__m512i)bytes, kept, (__m512i)bytes);
}

ALWAYS_INLINE byte_vector positions_in(uint64_t word)
{
    const word_vector firsts = (word_vector){0, 1, 2, 3, 4, 5, 6, 7} * (8 * EACH_BYTE);
    return compress((byte_vector)(firsts + UINT64_C(0x0706050403020100)), word);
}

/* Removes a vector's first piece, and gives a lane for each of its bytes. */
ALWAYS_INLINE int_vector next_piece(byte_vector *bytes)
{
    const __m512i all = (__m512i)*bytes;
    *bytes = (byte_vector)_mm512_alignr_epi32(all, all, PIECE_BYTES / 4);
    return (int_vector)_mm512_cvtepu8_epi32(_mm512_castsi512_si128(all));
}

/* These return the list's new end. */

/* A step writes the `least` items, and only a word that has more takes a branch. */
ALWAYS_INLINE uint32_t *list_words(uint32_t *list, const uint64_t *words, size_t count,
                                   int_vector bases, size_t least)
{
    for (const uint64_t *word = words; word < words + count; word++, bases += 64) {
        const size_t set = count_bits(*word);
        byte_vector positions = positions_in(*word);
        for (size_t i = 0; i < least || __builtin_expect(i < set, 0); i += VECTOR_INTS)
            store_vector(list + i, (byte_vector)(bases + next_piece(&positions)));
        list += set;
    }
    return list;
}

ALWAYS_INLINE uint32_t *list_marked_bytes(uint32_t *list, const uint64_t *words, size_t count,
                                          int_vector bases, const uint64_t *marks)
{
    uint8_t bytes[8 * LIST_CHUNK_WORDS + VECTOR_BYTES];
    uint32_t places[8 * LIST_CHUNK_WORDS + LIST_SLACK];
    size_t marked = 0;
    for (size_t i = 0; i < count; i += VECTOR_WORDS) {
        const byte_vector some = load_lanes(words + i, 4, 2 * MIN(count - i, VECTOR_WORDS));
        store_vector(bytes + marked, compress(some, marks[i / 8]));
        marked += count_bits(marks[i / 8]);
    }
    store_word(bytes + marked, 0);
    list_words(places, marks, (count + 7) / 8, (int_vector){}, 2 * VECTOR_INTS);

    for (size_t first = 0; first < marked; first += 8) {
        const uint64_t word = load_word(bytes + first);
        const size_t set = count_bits(word);
        const int_vector starts = bases + 8 * (int_vector)load_vector(places + first);
        byte_vector positions = positions_in(word);
        for (size_t i = 0; i == 0 || __builtin_expect(i < set, 0); i += VECTOR_INTS) {
            const int_vector some = next_piece(&positions);
            store_vector(
                list + i,
                (byte_vector)((int_vector)X86(permutexvar_epi32, some / 8, starts) + some % 8));
        }
        list += set;
    }
    return list;
}

/* `marks` has a bit for each byte that is not 0, and so many are `marked`. */
ALWAYS_INLINE uint32_t *list_chunk(uint32_t *list, const uint64_t *words, size_t count,
                                   int_vector bases, const uint64_t *marks, size_t marked)
{
    return marked > 7 * count   ? list_words(list, words, count, bases, 2 * VECTOR_INTS)
           : marked > 3 * count ? list_words(list, words, count, bases, VECTOR_INTS)
                                : list_marked_bytes(list, words, count, bases, marks);
}

ALWAYS_INLINE uint8_t *list_word_as_bytes(uint8_t *list, const uint64_t *word, uint8_t base)
{
    store_vector(list, positions_in(*word) + base);
    return list + count_bits(*word);
}

#endif
