/* Operations on the bits of one 64-bit word. */
#ifndef JOGAK_WORD_H
#define JOGAK_WORD_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "jogak needs a little-endian processor"
#endif

#ifdef __BMI__
#include <immintrin.h>
#endif

#define ALWAYS_INLINE [[gnu::always_inline]] static inline

/* Clang would obey before it knows a loop's length, so it is asked only where that is constant and
 * all depends on folding the body. */
#ifdef __clang__
#define UNROLLED
#define FOLDED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#define FOLDED UNROLLED
#endif

constexpr uint64_t EACH_BYTE = 0x0101010101010101;
constexpr uint64_t EACH_BYTE_ITS_BIT = 0x8040201008040201;

ALWAYS_INLINE uint64_t load_word(const void *from)
{
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

ALWAYS_INLINE void store_word(void *to, uint64_t word)
{
    memcpy(to, &word, sizeof word);
}

ALWAYS_INLINE unsigned count_bits(uint64_t bits)
{
#if defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
    return (unsigned)__builtin_popcountll(bits);
#else
    /* Without the instruction, the builtin would be a call into the compiler's library. */
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (unsigned)(bits * EACH_BYTE >> 56);
#endif
}

/* Some value or other if no bit is set. */
ALWAYS_INLINE unsigned lowest_bit(uint64_t bits)
{
#ifdef __BMI__
    return (unsigned)_tzcnt_u64(bits);
#else
    return (unsigned)__builtin_ctzll(bits | UINT64_C(1) << 63);
#endif
}

ALWAYS_INLINE unsigned highest_bit(uint64_t bits)
{
    return 63 - (unsigned)__builtin_clzll(bits | 1);
}

/* The positions in a word whose number lacks the one bit that `half` has. */
ALWAYS_INLINE uint64_t lower_halves(unsigned half)
{
    return UINT64_MAX / ((UINT64_C(1) << half) + 1);
}

ALWAYS_INLINE uint64_t reverse_each_byte(uint64_t x)
{
    x = (x >> 1 & UINT64_C(0x5555555555555555)) | (x & UINT64_C(0x5555555555555555)) << 1;
    x = (x >> 2 & UINT64_C(0x3333333333333333)) | (x & UINT64_C(0x3333333333333333)) << 2;
    return (x >> 4 & UINT64_C(0x0F0F0F0F0F0F0F0F)) | (x & UINT64_C(0x0F0F0F0F0F0F0F0F)) << 4;
}

#endif
