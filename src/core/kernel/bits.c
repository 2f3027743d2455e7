/*
 * From a bitmap to the list of its set bits, with no branch that depends on a single word. Each
 * step writes a fixed number of items, and the next writes over those that were too many. How much
 * a step takes depends on how dense the bits are, and on whether the processor can compress a
 * vector (bits_compressed.h) or must look the positions up (bits_looked_up.h).
 */
#include "kernel.h"

#if defined(__AVX512VBMI2__)
#include "bits_compressed.h"
#else
#include "bits_looked_up.h"
#endif

#define ENTRY_BIT(byte, bit)                                                                       \
    ((uint64_t)((byte) >> (bit) & 1) * (bit) << 8 * __builtin_popcount((byte) & ((1 << (bit)) - 1)))
#define ENTRY(n)                                                                                   \
    (ENTRY_BIT(n, 1) | ENTRY_BIT(n, 2) | ENTRY_BIT(n, 3) | ENTRY_BIT(n, 4) | ENTRY_BIT(n, 5) |     \
     ENTRY_BIT(n, 6) | ENTRY_BIT(n, 7))
#define ENTRIES_4(n) ENTRY(n), ENTRY((n) + 1), ENTRY((n) + 2), ENTRY((n) + 3)
#define ENTRIES_16(n) ENTRIES_4(n), ENTRIES_4((n) + 4), ENTRIES_4((n) + 8), ENTRIES_4((n) + 12)
#define ENTRIES_64(n)                                                                              \
    ENTRIES_16(n), ENTRIES_16((n) + 16), ENTRIES_16((n) + 32), ENTRIES_16((n) + 48)

const uint64_t KERNEL(bit_positions)[256] = {ENTRIES_64(0), ENTRIES_64(64), ENTRIES_64(128),
                                             ENTRIES_64(192)};

/* Writes a bit for each byte that is not 0, and returns how many there are. */
ALWAYS_INLINE size_t mark_bytes(uint64_t *marks, const uint64_t *words, size_t count)
{
    uint8_t *bytes = (uint8_t *)marks;
    size_t marked = 0;
    size_t i = 0;
    marks[(count - 1) / 8] = 0;
    for (; i + VECTOR_WORDS <= count; i += VECTOR_WORDS) {
        const uint64_t bits = byte_signs((byte_vector)(load_vector(words + i) != 0));
        memcpy(bytes + i, &bits, VECTOR_WORDS);
        marked += count_bits(bits);
    }
    for (; i < count; i++)
        marked += count_bits(bytes[i] = (uint8_t)byte_signs(
                                 (byte_vector)((byte_vector)(word_vector){words[i]} != 0)));
    return marked;
}

size_t KERNEL(list_bits)(uint32_t *list, const uint64_t *words, size_t count, uint32_t base)
{
    uint32_t *end = list;
    for (size_t first = 0; first < count; first += LIST_CHUNK_WORDS) {
        const size_t some = MIN(count - first, LIST_CHUNK_WORDS);
        const int_vector bases = (int_vector){} + (base + 64 * (uint32_t)first);
        uint64_t marks[LIST_CHUNK_WORDS / 8];
        const size_t marked = mark_bytes(marks, words + first, some);
        if (marked > 0)
            end = list_chunk(end, words + first, some, bases, marks, marked);
    }
    return (size_t)(end - list);
}

void KERNEL(list_low_bytes)(uint8_t *list, const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        list = list_word_as_bytes(list, words + i, (uint8_t)(64 * i));
}
