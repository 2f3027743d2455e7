/* The compiler's vector types, and the few operations that its vector syntax cannot express. */
#ifndef JOGAK_VECTOR_H
#define JOGAK_VECTOR_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "jogak needs a little-endian processor"
#elif defined(__AVX2__)
#include <immintrin.h>
#define INSTRUCTION_SET "avx2"
#define VECTOR_BYTES 32
#elif defined(__SSE2__)
#include <emmintrin.h>
#define INSTRUCTION_SET "sse2"
#define VECTOR_BYTES 16
#elif defined(__aarch64__)
#include <arm_neon.h>
#define INSTRUCTION_SET "neon"
#define VECTOR_BYTES 16
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define INSTRUCTION_SET "simd128"
#define VECTOR_BYTES 16
#else
#error "jogak needs SSE2, 64-bit NEON or WebAssembly's SIMD"
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

typedef uint8_t byte_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t int_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t word_vector __attribute__((vector_size(VECTOR_BYTES)));

enum { VECTOR_INTS = VECTOR_BYTES / 4, VECTOR_WORDS = VECTOR_BYTES / 8 };

#define EACH_BYTE_ITS_BIT UINT64_C(0x8040201008040201)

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

ALWAYS_INLINE byte_vector load_vector(const void *from)
{
    byte_vector vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

ALWAYS_INLINE void store_vector(void *to, byte_vector vector)
{
    memcpy(to, &vector, sizeof vector);
}

/* The top bit of each byte, with the first byte's lowest. */
ALWAYS_INLINE uint64_t byte_signs(byte_vector bytes)
{
#if defined(__AVX2__)
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)bytes);
#elif defined(__wasm_simd128__)
    return (uint32_t)wasm_i8x16_bitmask((v128_t)bytes);
#else
    uint8x16_t bits = vcltzq_s8((int8x16_t)bytes) & (uint8x16_t)vdupq_n_u64(EACH_BYTE_ITS_BIT);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
#endif
}

/* The top bit of each 32-bit lane. */
ALWAYS_INLINE uint64_t int_signs(int_vector ints)
{
#if defined(__AVX2__)
    return (uint32_t)_mm256_movemask_ps((__m256)ints);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_ps((__m128)ints);
#elif defined(__wasm_simd128__)
    return (uint32_t)wasm_i32x4_bitmask((v128_t)ints);
#else
    return vaddvq_u32((uint32x4_t)(ints >> 31 << (int_vector){0, 1, 2, 3}));
#endif
}

/* The top bit of each 64-bit lane. */
ALWAYS_INLINE uint64_t word_signs(word_vector words)
{
#if defined(__AVX2__)
    return (uint32_t)_mm256_movemask_pd((__m256d)words);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_pd((__m128d)words);
#else
    return words[0] >> 63 | words[1] >> 63 << 1;
#endif
}

/* The reverse of byte_signs: a byte of all ones or all zeros for each bit at `bits`. */
ALWAYS_INLINE byte_vector spread_bits(const uint8_t *bits)
{
    uint32_t packed = 0;
    memcpy(&packed, bits, VECTOR_WORDS);
#if defined(__AVX2__)
    const uint64_t each = UINT64_C(0x0101010101010101);
    const word_vector sources = {0, each, 2 * each, 3 * each};
    __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32((int)packed), (__m256i)sources);
#elif defined(__SSE2__)
    __m128i copies = _mm_cvtsi32_si128((int)packed);
    copies = _mm_unpacklo_epi8(copies, copies);
    copies = _mm_unpacklo_epi16(copies, copies);
    copies = _mm_unpacklo_epi32(copies, copies);
#elif defined(__wasm_simd128__)
    v128_t copies = wasm_i8x16_swizzle(wasm_i32x4_splat((int)packed),
                                       wasm_u64x2_const(0, UINT64_C(0x0101010101010101)));
#else
    uint8x16_t copies = vcombine_u8(vdup_n_u8((uint8_t)packed), vdup_n_u8((uint8_t)(packed >> 8)));
#endif
    const byte_vector own_bit = (byte_vector)((word_vector){0} + EACH_BYTE_ITS_BIT);
    return (byte_vector)(((byte_vector)copies & own_bit) == own_bit);
}

/* The vector, taken as one long number, with only this bit set. Every lane holds the bit's index.
 */
ALWAYS_INLINE word_vector one_bit(word_vector index)
{
#if defined(__AVX2__)
    /* A shift that is out of range gives 0 here, but is undefined in C. */
    return (word_vector)_mm256_sllv_epi64(_mm256_set1_epi64x(1),
                                          (__m256i)(index - (word_vector){0, 64, 128, 192}));
#else
    uint64_t bit = UINT64_C(1) << index[0] % 64;
    uint64_t high = bit & -(index[0] / 64);
    return (word_vector){bit ^ high, high};
#endif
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
    return (unsigned)(bits * UINT64_C(0x0101010101010101) >> 56);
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

ALWAYS_INLINE uint64_t reverse_each_byte(uint64_t x)
{
    x = (x >> 1 & UINT64_C(0x5555555555555555)) | (x & UINT64_C(0x5555555555555555)) << 1;
    x = (x >> 2 & UINT64_C(0x3333333333333333)) | (x & UINT64_C(0x3333333333333333)) << 2;
    return (x >> 4 & UINT64_C(0x0F0F0F0F0F0F0F0F)) | (x & UINT64_C(0x0F0F0F0F0F0F0F0F)) << 4;
}

enum { BURST = 12, SHORT_BURST = 4 };

/*
 * Appends `base` plus the position of each set bit, and returns the new end. It writes in bursts,
 * up to BURST items past that end: a loop that stopped exactly would be mispredicted on each word.
 */
ALWAYS_INLINE uint32_t *list_bits(uint32_t *list, uint64_t bits, uint32_t base)
{
    uint32_t *end = list + count_bits(bits);
    for (; list < end; list += BURST) {
        UNROLLED
        for (int i = 0; i < BURST; i++) {
            list[i] = base + lowest_bit(bits);
            bits &= bits - 1;
        }
    }
    return end;
}

/* The same for words that mostly have a few bits or none, where even that test is mispredicted. */
ALWAYS_INLINE uint32_t *list_sparse_bits(uint32_t *list, uint64_t bits, uint32_t base)
{
    uint32_t *end = list + count_bits(bits);
    UNROLLED
    for (int i = 0; i < SHORT_BURST; i++) {
        list[i] = base + lowest_bit(bits);
        bits &= bits - 1;
    }
    if (bits)
        list_bits(list + SHORT_BURST, bits, base);
    return end;
}

#endif
