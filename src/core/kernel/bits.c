/* From a bitmap to the list of its set bits, with no branch that depends on a single word. */
#include "kernel.h"

enum { CHUNK_WORDS = 256 };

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

/* The byte has no more than `most` bits set. Returns how many it has. */
ALWAYS_INLINE size_t list_byte(uint32_t *list, unsigned byte, int_vector bases, size_t most)
{
    UNROLLED
    for (size_t lane = 0; lane < most; lane += VECTOR_INTS) {
        const int_vector some = widen_bytes((const uint8_t *)&positions[byte] + lane) + bases;
        memcpy(list + lane, &some, MIN(most, VECTOR_INTS) * sizeof *list);
    }
    return count_bits(byte);
}

ALWAYS_INLINE size_t list_all_bytes(uint32_t *list, const uint64_t *words, size_t count,
                                    uint32_t base, size_t most)
{
    int_vector bases = (int_vector){0} + base;
    size_t listed = 0;
    for (size_t word = 0; word < count; word++) {
        UNROLLED
        for (size_t i = 0; i < 8; i++, bases += 8)
            listed += list_byte(list + listed, ((const uint8_t *)(words + word))[i], bases, most);
    }
    return listed;
}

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

ALWAYS_INLINE size_t list_marked_bytes(uint32_t *list, const uint64_t *words, size_t count,
                                       uint32_t base, const uint64_t *marks)
{
    uint32_t places[8 * CHUNK_WORDS + LIST_SLACK];
    const size_t marked = list_all_bytes(places, marks, (count + 7) / 8, 0, 8);
    size_t listed = 0;
    for (size_t i = 0; i < marked; i++)
        listed += list_byte(list + listed, ((const uint8_t *)words)[places[i]],
                            (int_vector){0} + (base + 8 * places[i]), 8);
    return listed;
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
    size_t listed = 0;
    for (size_t first = 0; first < count;
         first += CHUNK_WORDS, words += CHUNK_WORDS, base += 64 * CHUNK_WORDS) {
        const size_t some = MIN(count - first, CHUNK_WORDS);
        uint64_t marks[CHUNK_WORDS / 8];
        const size_t marked = mark_bytes(marks, words, some);
        if (marked > 4 * some)
            listed += are_apart(words, some) ? list_all_bytes(list + listed, words, some, base, 4)
                                             : list_all_bytes(list + listed, words, some, base, 8);
        else if (marked > 0)
            listed += list_marked_bytes(list + listed, words, some, base, marks);
    }
    return listed;
}
