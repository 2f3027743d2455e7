/* The compiler's vector types, and the few operations that its vector syntax cannot express. */
#ifndef JOGAK_VECTOR_H
#define JOGAK_VECTOR_H

#include "word.h"

/* X86 names an instruction that differs only in its width. A file that could not fill 64 bytes
 * defines NARROW_VECTORS first. */
#if defined(__AVX512VBMI2__) && !defined(NARROW_VECTORS)
#include <immintrin.h>
#define INSTRUCTION_SET "avx512"
#define VECTOR_BYTES 64
#define X86(name, a, b) _mm512_##name((__m512i)(a), (__m512i)(b))
#elif defined(__AVX2__)
#include <immintrin.h>
#define INSTRUCTION_SET "avx2"
#define VECTOR_BYTES 32
#define X86(name, a, b) _mm256_##name((__m256i)(a), (__m256i)(b))
#elif defined(__SSE2__)
#include <emmintrin.h>
#define INSTRUCTION_SET "sse2"
#define VECTOR_BYTES 16
#define X86(name, a, b) _mm_##name((__m128i)(a), (__m128i)(b))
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

typedef uint8_t byte_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef int8_t signed_byte_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t short_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t int_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t signed_int_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t word_vector __attribute__((vector_size(VECTOR_BYTES)));

enum {
    PIECE_BYTES = 16,
    VECTOR_INTS = VECTOR_BYTES / 4,
    VECTOR_WORDS = VECTOR_BYTES / 8,
    CACHE_LINE = 64
};

ALWAYS_INLINE byte_vector load_vector(const void *from)
{
    byte_vector vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

/* Only some instruction sets can read part of a vector as quickly as all of it. */
#if VECTOR_BYTES == 64
enum { LOADS_PARTS = true };
#else
enum { LOADS_PARTS = false };
#endif

/* Up to `count` lanes of 1 or 4 bytes, and zeros after them. */
ALWAYS_INLINE byte_vector load_lanes(const void *from, size_t size, size_t count)
{
#if VECTOR_BYTES == 64
    const uint64_t used = _bzhi_u64(UINT64_MAX, (unsigned)count);
    return (byte_vector)(size == 1 ? _mm512_maskz_loadu_epi8(used, from)
                                   : _mm512_maskz_loadu_epi32((__mmask16)used, from));
#else
    byte_vector vector = {};
    memcpy(&vector, from, size * count < VECTOR_BYTES ? size * count : VECTOR_BYTES);
    return vector;
#endif
}

ALWAYS_INLINE short_vector load_shorts(const uint16_t *from)
{
    return (short_vector)load_vector(from);
}

ALWAYS_INLINE void store_vector(void *to, byte_vector vector)
{
    memcpy(to, &vector, sizeof vector);
}

/* The top bit of each byte, with the first byte's lowest. */
ALWAYS_INLINE uint64_t byte_signs(byte_vector bytes)
{
#if VECTOR_BYTES == 64
    return _mm512_movepi8_mask((__m512i)bytes);
#elif defined(__AVX2__)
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

/* The top bit of each 16-bit lane. */
ALWAYS_INLINE uint64_t short_signs(short_vector shorts)
{
#if VECTOR_BYTES == 64
    return _mm512_movepi16_mask((__m512i)shorts);
#elif defined(__AVX2__)
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(
        _mm256_castsi256_si128((__m256i)shorts), _mm256_extracti128_si256((__m256i)shorts, 1)));
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16((__m128i)shorts, _mm_setzero_si128()));
#elif defined(__wasm_simd128__)
    return (uint32_t)wasm_i16x8_bitmask((v128_t)shorts);
#else
    return vaddvq_u16((uint16x8_t)(shorts >> 15 << (short_vector){0, 1, 2, 3, 4, 5, 6, 7}));
#endif
}

/* The top bit of each 32-bit lane. */
ALWAYS_INLINE uint64_t int_signs(int_vector ints)
{
#if VECTOR_BYTES == 64
    return _mm512_movepi32_mask((__m512i)ints);
#elif defined(__AVX2__)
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
#if VECTOR_BYTES == 64
    return _mm512_movepi64_mask((__m512i)words);
#elif defined(__AVX2__)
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
#if VECTOR_BYTES == 64
    return (byte_vector)_mm512_movm_epi8(load_word(bits));
#else
    uint32_t packed = 0;
    memcpy(&packed, bits, VECTOR_WORDS);
#if defined(__AVX2__)
    const word_vector sources = {0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE};
    __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32((int)packed), (__m256i)sources);
#elif defined(__SSE2__)
    __m128i copies = _mm_cvtsi32_si128((int)packed);
    copies = _mm_unpacklo_epi8(copies, copies);
    copies = _mm_unpacklo_epi16(copies, copies);
    copies = _mm_unpacklo_epi32(copies, copies);
#elif defined(__wasm_simd128__)
    v128_t copies =
        wasm_i8x16_swizzle(wasm_i32x4_splat((int)packed), wasm_u64x2_const(0, EACH_BYTE));
#else
    uint8x16_t copies = vcombine_u8(vdup_n_u8((uint8_t)packed), vdup_n_u8((uint8_t)(packed >> 8)));
#endif
    const byte_vector own_bit = (byte_vector)((word_vector){} + EACH_BYTE_ITS_BIT);
    return (byte_vector)(((byte_vector)copies & own_bit) == own_bit);
#endif
}

/* The word at each of the offsets. */
ALWAYS_INLINE word_vector load_words(const uint8_t *bytes, const size_t *offsets)
{
#if VECTOR_BYTES == 64
    /* Most processors take longer to gather them with one instruction. */
    __m512i words = _mm512_set1_epi64((long long)load_word(bytes + offsets[0]));
    UNROLLED
    for (int i = 1; i < VECTOR_WORDS; i++)
        words = _mm512_mask_set1_epi64(words, (__mmask8)(1 << i),
                                       (long long)load_word(bytes + offsets[i]));
    return (word_vector)words;
#elif defined(__AVX2__)
    /* The compiler would pass them through the integer registers, which is slower. */
    __m256i words[4];
    UNROLLED
    for (int i = 0; i < 4; i++)
        words[i] = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)(bytes + offsets[i])));
    return (word_vector)_mm256_blend_epi32(_mm256_blend_epi32(words[0], words[1], 0x0C),
                                           _mm256_blend_epi32(words[2], words[3], 0xC0), 0xF0);
#else
    return (word_vector){load_word(bytes + offsets[0]), load_word(bytes + offsets[1])};
#endif
}

#if defined(X86)
#define LOWER_LANES(bits, a, b) X86(unpacklo_epi##bits, a, b)
#define UPPER_LANES(bits, a, b) X86(unpackhi_epi##bits, a, b)
#elif defined(__wasm_simd128__)
#define ZIP_32(a, b, n) wasm_i32x4_shuffle(a, b, n, n + 4, n + 1, n + 5)
#define ZIP_16(a, b, n)                                                                            \
    wasm_i16x8_shuffle(a, b, n, n + 8, n + 1, n + 9, n + 2, n + 10, n + 3, n + 11)
#define ZIP_8(a, b, n)                                                                             \
    wasm_i8x16_shuffle(a, b, n, n + 16, n + 1, n + 17, n + 2, n + 18, n + 3, n + 19, n + 4,        \
                       n + 20, n + 5, n + 21, n + 6, n + 22, n + 7, n + 23)
#define LOWER_LANES(bits, a, b) ZIP_##bits((v128_t)(a), (v128_t)(b), 0)
#define UPPER_LANES(bits, a, b) ZIP_##bits((v128_t)(a), (v128_t)(b), 64 / (bits))
#else
typedef uint8x16_t lanes_8;
typedef uint16x8_t lanes_16;
typedef uint32x4_t lanes_32;
#define LOWER_LANES(bits, a, b) vzip1q_u##bits((lanes_##bits)(a), (lanes_##bits)(b))
#define UPPER_LANES(bits, a, b) vzip2q_u##bits((lanes_##bits)(a), (lanes_##bits)(b))
#endif

/* Writes two vectors in which the lanes of `a` and `b` take turns, within each 16 bytes. */
ALWAYS_INLINE void interleave(byte_vector a, byte_vector b, unsigned bits, byte_vector *both)
{
    both[0] = bits == 8    ? (byte_vector)LOWER_LANES(8, a, b)
              : bits == 16 ? (byte_vector)LOWER_LANES(16, a, b)
                           : (byte_vector)LOWER_LANES(32, a, b);
    both[1] = bits == 8    ? (byte_vector)UPPER_LANES(8, a, b)
              : bits == 16 ? (byte_vector)UPPER_LANES(16, a, b)
                           : (byte_vector)UPPER_LANES(32, a, b);
}

/* A piece is 16 bytes of a vector. Each is read `apart` bytes after the one before. */
ALWAYS_INLINE byte_vector load_pieces(const uint8_t *from, [[maybe_unused]] size_t apart)
{
#if VECTOR_BYTES == 64
    __m512i pieces = _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)from));
    UNROLLED
    for (size_t i = 1; i < 4; i++)
        pieces = _mm512_mask_broadcast_i32x4(pieces, (__mmask16)(0xF << 4 * i),
                                             _mm_loadu_si128((const __m128i *)(from + i * apart)));
    return (byte_vector)pieces;
#elif defined(__AVX2__)
    return (byte_vector)_mm256_loadu2_m128i((const __m128i *)(from + apart), (const __m128i *)from);
#else
    return load_vector(from);
#endif
}

ALWAYS_INLINE void store_piece(void *to, byte_vector vector, [[maybe_unused]] size_t piece)
{
#if VECTOR_BYTES == 64
    _mm_storeu_si128(to, piece == 0   ? _mm512_castsi512_si128((__m512i)vector)
                         : piece == 1 ? _mm512_extracti32x4_epi32((__m512i)vector, 1)
                         : piece == 2 ? _mm512_extracti32x4_epi32((__m512i)vector, 2)
                                      : _mm512_extracti32x4_epi32((__m512i)vector, 3));
#elif defined(__AVX2__)
    _mm_storeu_si128(to, piece ? _mm256_extracti128_si256((__m256i)vector, 1)
                               : _mm256_castsi256_si128((__m256i)vector));
#else
    store_vector(to, vector);
#endif
}

/* The mean of each two bytes, rounded up. */
ALWAYS_INLINE byte_vector average(byte_vector a, byte_vector b)
{
#if defined(X86)
    return (byte_vector)X86(avg_epu8, a, b);
#elif defined(__wasm_simd128__)
    return (byte_vector)wasm_u8x16_avgr((v128_t)a, (v128_t)b);
#else
    return (byte_vector)vrhaddq_u8((uint8x16_t)a, (uint8x16_t)b);
#endif
}

/* The sum of each word's bytes. */
ALWAYS_INLINE word_vector sum_bytes(byte_vector bytes)
{
#if defined(X86)
    return (word_vector)X86(sad_epu8, bytes, (byte_vector){});
#else
    const short_vector pairs = ((short_vector)bytes & 0xFF) + ((short_vector)bytes >> 8);
    const word_vector fours = (word_vector)pairs + ((word_vector)pairs >> 32);
    return (fours + (fours >> 16)) & 0xFFFF;
#endif
}

/* The product of each two words, which are below 2^32. */
ALWAYS_INLINE word_vector multiply_words(word_vector a, word_vector b)
{
#if defined(X86)
    return (word_vector)X86(mul_epu32, a, b);
#else
    return (a & UINT32_MAX) * (b & UINT32_MAX);
#endif
}

ALWAYS_INLINE uint64_t sum_words(word_vector words)
{
#if VECTOR_BYTES == 64
    const __m256i half = _mm256_add_epi64(_mm512_castsi512_si256((__m512i)words),
                                          _mm512_extracti64x4_epi64((__m512i)words, 1));
    const __m128i quarter =
        _mm_add_epi64(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    return (uint64_t)quarter[0] + (uint64_t)quarter[1];
#elif defined(__AVX2__)
    words += (word_vector)_mm256_permute4x64_epi64((__m256i)words, 0x4E);
    return (words + (word_vector)_mm256_bsrli_epi128((__m256i)words, 8))[0];
#else
    return words[0] + words[1];
#endif
}

/* The words of the result add up to how many bits are set. */
ALWAYS_INLINE word_vector count_vector_bits(word_vector words)
{
#if VECTOR_BYTES == 64
    return (word_vector)_mm512_popcnt_epi64((__m512i)words);
#else
    uint64_t count = 0;
    UNROLLED
    for (size_t lane = 0; lane < VECTOR_WORDS; lane++)
        count += count_bits(words[lane]);
    return (word_vector){count};
#endif
}

/* Each byte of `places` is from 0 to 7, and says which of the word's bytes comes there. */
ALWAYS_INLINE uint64_t pick_bytes(uint64_t word, uint64_t places)
{
#if defined(__AVX2__)
    return (uint64_t)_mm_shuffle_epi8((__m128i){(long long)word}, (__m128i){(long long)places})[0];
#elif defined(__wasm_simd128__)
    return wasm_u64x2_extract_lane(
        wasm_i8x16_swizzle(wasm_u64x2_splat(word), wasm_u64x2_splat(places)), 0);
#elif defined(__aarch64__)
    return (uint64_t)vtbl1_u8(vcreate_u8(word), vcreate_u8(places));
#else
    uint64_t picked = 0;
    UNROLLED
    for (int bit = 0; bit < 64; bit += 8)
        picked |= (word >> 8 * (places >> bit & 7) & 0xFF) << bit;
    return picked;
#endif
}

/* A lane for each of the next VECTOR_INTS bytes. */
ALWAYS_INLINE int_vector widen_bytes(const uint8_t *bytes)
{
#if VECTOR_BYTES == 64
    return (int_vector)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)bytes));
#elif defined(__AVX2__)
    /* The instruction that is made for this moves bytes between the halves, which is slower. */
    const int_vector sources = (int_vector){0, 1, 2, 3, 4, 5, 6, 7} | 0x80808000;
    return (int_vector)_mm256_shuffle_epi8(
        _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)bytes)), (__m256i)sources);
#else
    uint8_t __attribute__((vector_size(VECTOR_INTS))) narrow;
    memcpy(&narrow, bytes, sizeof narrow);
    return __builtin_convertvector(narrow, int_vector);
#endif
}

/* The nearest signed byte to each signed number in four vectors. */
ALWAYS_INLINE byte_vector narrow_ints(const int_vector *ints)
{
#if defined(X86)
    const byte_vector bytes = (byte_vector)X86(packs_epi16, X86(packs_epi32, ints[0], ints[1]),
                                               X86(packs_epi32, ints[2], ints[3]));
#if VECTOR_BYTES == 64
    const int_vector order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return (byte_vector)X86(permutexvar_epi32, order, bytes);
#elif defined(__AVX2__)
    const int_vector order = {0, 4, 1, 5, 2, 6, 3, 7};
    return (byte_vector)X86(permutevar8x32_epi32, bytes, order);
#else
    return bytes;
#endif
#elif defined(__wasm_simd128__)
    return (byte_vector)wasm_i8x16_narrow_i16x8(
        wasm_i16x8_narrow_i32x4((v128_t)ints[0], (v128_t)ints[1]),
        wasm_i16x8_narrow_i32x4((v128_t)ints[2], (v128_t)ints[3]));
#else
    const int16x8_t low = vqmovn_high_s32(vqmovn_s32((int32x4_t)ints[0]), (int32x4_t)ints[1]);
    const int16x8_t high = vqmovn_high_s32(vqmovn_s32((int32x4_t)ints[2]), (int32x4_t)ints[3]);
    return (byte_vector)vqmovn_high_s16(vqmovn_s16(low), high);
#endif
}

#endif
