/* From a bitmap to the list of its set bits, with no branch that depends on a single word. */
#include "kernel.h"

/* Byte n of an entry is the position of the n-th bit that is set in its index. */
#define ENTRY_BIT(byte, bit)                                                                       \
    ((uint64_t)((byte) >> (bit)&1) * (bit) << 8 * __builtin_popcount((byte) & ((1 << (bit)) - 1)))
#define ENTRY(n)                                                                                   \
    (ENTRY_BIT(n, 1) | ENTRY_BIT(n, 2) | ENTRY_BIT(n, 3) | ENTRY_BIT(n, 4) | ENTRY_BIT(n, 5) |     \
     ENTRY_BIT(n, 6) | ENTRY_BIT(n, 7))
#define ENTRIES_4(n) ENTRY(n), ENTRY((n) + 1), ENTRY((n) + 2), ENTRY((n) + 3)
#define ENTRIES_16(n) ENTRIES_4(n), ENTRIES_4((n) + 4), ENTRIES_4((n) + 8), ENTRIES_4((n) + 12)
#define ENTRIES_64(n)                                                                              \
    ENTRIES_16(n), ENTRIES_16((n) + 16), ENTRIES_16((n) + 32), ENTRIES_16((n) + 48)

static const uint64_t positions[256] = {ENTRIES_64(0), ENTRIES_64(64), ENTRIES_64(128),
                                        ENTRIES_64(192)};

/* No byte has more than `most` bits set. */
ALWAYS_INLINE uint32_t *list_by_bytes(uint32_t *list, const uint64_t *words, size_t count,
                                      uint32_t base, size_t most)
{
    int_vector bases = (int_vector){0} + base;
    size_t listed = 0;
    for (size_t word = 0; word < count; word++) {
        UNROLLED
        for (size_t i = 0; i < 8; i++, bases += 8) {
            const unsigned byte = ((const uint8_t *)(words + word))[i];
            UNROLLED
            for (size_t lane = 0; lane < most; lane += VECTOR_INTS) {
                const int_vector some =
                    widen_bytes((const uint8_t *)&positions[byte] + lane) + bases;
                memcpy(list + listed + lane, &some, MIN(most, VECTOR_INTS) * sizeof *list);
            }
            listed += count_bits(byte);
        }
    }
    return list + listed;
}

/* A loop that stopped exactly would be mispredicted on each word. */
ALWAYS_INLINE uint32_t *list_few(uint32_t *list, const uint64_t *word, uint32_t base)
{
    enum { FEW = 4 };
    uint64_t bits = *word;
    const unsigned count = count_bits(bits);
    if (count > FEW)
        return list_by_bytes(list, word, 1, base, 8);
    UNROLLED
    for (int i = 0; i < FEW; i++, bits &= bits - 1)
        list[i] = base + lowest_bit(bits);
    return list + count;
}

/* A bit for each of up to 64 words. */
ALWAYS_INLINE uint64_t nonzero_words(const uint64_t *words, size_t count)
{
    uint64_t zeros = 0;
    size_t i = 0;
    for (; i + VECTOR_WORDS <= count; i += VECTOR_WORDS)
        zeros |= word_signs((word_vector)((word_vector)load_vector(words + i) == 0)) << i;
    for (; i < count; i++)
        zeros |= (uint64_t)(words[i] == 0) << i;
    return ~zeros & UINT64_MAX >> (64 - count);
}

/* If no two bits of a byte are neighbours, it has four at most. */
ALWAYS_INLINE bool are_apart(const uint64_t *words, size_t count)
{
    uint64_t neighbours = 0;
    for (size_t i = 0; i < count; i++)
        neighbours |= words[i] & words[i] >> 1;
    return neighbours == 0;
}

size_t KERNEL(list_bits)(uint32_t *list, const uint64_t *words, size_t count, uint32_t base)
{
    uint32_t *end = list;
    for (size_t first = 0; first < count; first += 64, words += 64, base += 64 * 64) {
        const size_t some = MIN(count - first, 64);
        uint64_t nonzero = nonzero_words(words, some);
        if (8 * count_bits(nonzero) > 7 * some)
            end = are_apart(words, some) ? list_by_bytes(end, words, some, base, 4)
                                         : list_by_bytes(end, words, some, base, 8);
        else
            for (; nonzero; nonzero &= nonzero - 1)
                end = list_few(end, words + lowest_bit(nonzero), base + 64 * lowest_bit(nonzero));
    }
    return (size_t)(end - list);
}
