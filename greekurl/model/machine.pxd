# The few operations that a compiler does not find for itself: prefetching, counting bits, and sums of sixteen bytes at once.
from libc.stdint cimport uint8_t, uint32_t

cdef extern from *:
    """
    #include <stdint.h>
    #if defined(__GNUC__)
    /* GCC drops the call of a function that only prefetches, unless it seems to have an effect. */
    #define greekurl_prefetch(address) do { __builtin_prefetch(address); __asm__ volatile(""); } while (0)
    #else
    #define greekurl_prefetch(address)
    #endif

    #if defined(__GNUC__) && defined(__x86_64__)
    /* The instruction is not in the baseline, so it is used only where the processor says that it has it. */
    #include <cpuid.h>
    static bool greekurl_ask_popcnt() {
        unsigned a, b, c, d;
        return __get_cpuid(1, &a, &b, &c, &d) && (c & bit_POPCNT);
    }
    static const bool greekurl_has_popcnt = greekurl_ask_popcnt();
    #endif
    static inline uint32_t greekurl_count_bits(uint32_t bits) {
    #if defined(__GNUC__) && defined(__x86_64__)
        if (__builtin_expect(greekurl_has_popcnt, 1)) {
            __asm__ volatile("popcntl %0, %0" : "+r"(bits) : : "cc");
            return bits;
        }
    #endif
        bits -= (bits >> 1) & 0x55555555u;
        bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
        return (((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24;
    }

    #if defined(__GNUC__)
    #define greekurl_lowest_bit(bits) ((uint32_t)__builtin_ctz(bits))
    #else
    #define greekurl_lowest_bit(bits) greekurl_count_bits(~(bits) & ((bits) - 1))
    #endif

    #if defined(__SSE2__) || defined(_M_X64)
    #include <emmintrin.h>
    #define GREEKURL_LOAD(bytes) _mm_loadu_si128((const __m128i *)(bytes))
    static inline int greekurl_add_ticks(uint8_t *total, const uint8_t *first, const uint8_t *second) {
        __m128i sums = _mm_adds_epu8(GREEKURL_LOAD(first), GREEKURL_LOAD(second));
        _mm_storeu_si128((__m128i *)total, sums);
        sums = _mm_min_epu8(sums, _mm_srli_si128(sums, 8));
        sums = _mm_min_epu8(sums, _mm_srli_si128(sums, 4));
        sums = _mm_min_epu8(sums, _mm_srli_si128(sums, 2));
        return _mm_cvtsi128_si32(_mm_min_epu8(sums, _mm_srli_si128(sums, 1))) & 0xFF;
    }
    static inline void greekurl_subtract_ticks(uint8_t *rest, const uint8_t *first, const uint8_t *second) {
        _mm_storeu_si128((__m128i *)rest, _mm_sub_epi8(GREEKURL_LOAD(first), GREEKURL_LOAD(second)));
    }
    #else
    static inline int greekurl_add_ticks(uint8_t *total, const uint8_t *first, const uint8_t *second) {
        int least = 255;
        for (int lane = 0; lane < 16; lane++) {
            int sum = first[lane] + second[lane];
            total[lane] = (uint8_t)(sum < 255 ? sum : 255);
            least = sum < least ? sum : least;
        }
        return least;
    }
    static inline void greekurl_subtract_ticks(uint8_t *rest, const uint8_t *first, const uint8_t *second) {
        for (int lane = 0; lane < 16; lane++) rest[lane] = (uint8_t)(first[lane] - second[lane]);
    }
    #endif
    """
    void greekurl_prefetch(const void *address) noexcept nogil
    uint32_t greekurl_count_bits(uint32_t bits) noexcept nogil
    uint32_t greekurl_lowest_bit(uint32_t bits) noexcept nogil   # of which one must be set
    int greekurl_add_ticks(uint8_t *total, const uint8_t *first, const uint8_t *second) noexcept nogil   # gives the least sum
    void greekurl_subtract_ticks(uint8_t *rest, const uint8_t *first, const uint8_t *second) noexcept nogil
