/*
 * From a bitmap to the list of its set bits, with no branch that depends on a single word. Each
 * step writes eight items, and the next writes over those that were too many. A step takes a byte
 * where bits are dense, half a word where they are fewer, and where they are rare a byte that has
 * some.
 */
#include "kernel.h"
#include "lanes.h"

enum { CHUNK_WORDS = 256 };

#define ENTRY_BIT(byte, bit)                                                                       \
    ((uint64_t)((byte) >> (bit)&1) * (bit) << 8 * __builtin_popcount((byte) & ((1 << (bit)) - 1)))
#define ENTRY(n)                                                                                   \
    (ENTRY_BIT(n, 1) | ENTRY_BIT(n, 2) | ENTRY_BIT(n, 3) | ENTRY_BIT(n, 4) | ENTRY_BIT(n, 5) |     \
     ENTRY_BIT(n, 6) | ENTRY_BIT(n, 7))
#define ENTRIES_4(n) ENTRY(n), ENTRY((n) + 1), ENTRY((n) + 2), ENTRY((n) + 3)
#define ENTRIES_16(n) ENTRIES_4(n), ENTRIES_4((n) + 4), ENTRIES_4((n) + 8), ENTRIES_4((n) + 12)
#define ENTRIES_64(n)                                                                              \
    ENTRIES_16(n), ENTRIES_16((n) + 16), ENTRIES_16((n) + 32), ENTRIES_16((n) + 48)

const uint64_t KERNEL(bit_positions)[256] = {ENTRIES_64(0), ENTRIES_64(64), ENTRIES_64(128),
                                             ENTRIES_64(192)};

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
    uint32_t places[8 * CHUNK_WORDS + LIST_SLACK];
    const uint32_t *end = list_words(places, marks, (count + 7) / 8, (int_vector){0});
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
    int_vector bytes = {0};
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
    uint64_t exponents[2][CHUNK_WORDS];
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
    for (size_t first = 0; first < count; first += CHUNK_WORDS) {
        const size_t some = MIN(count - first, CHUNK_WORDS);
        const int_vector bases = (int_vector){0} + (base + 64 * (uint32_t)first);
        uint64_t marks[CHUNK_WORDS / 8];
        const size_t marked = mark_bytes(marks, words + first, some);
        if (marked > 5 * some)
            end = list_words(end, words + first, some, bases);
        else if (marked > 2 * some)
            end = list_halves(end, words + first, some, bases);
        else if (marked > 0)
            end = list_marked_bytes(end, words + first, some, bases, marks);
    }
    return (size_t)(end - list);
}

void KERNEL(list_low_bytes)(uint8_t *list, const uint64_t *words, size_t count)
{
    const uint8_t *bytes = (const uint8_t *)words;
    for (size_t word = 0; word < count; word++) {
        uint64_t bases = (uint8_t)(64 * word) * EACH_BYTE;
        UNROLLED
        for (size_t i = 0; i < 8; i++, bases += 8 * EACH_BYTE) {
            const unsigned byte = *bytes++;
            store_word(list, bases + KERNEL(bit_positions)[byte]);
            list += count_bits(byte);
        }
    }
}
