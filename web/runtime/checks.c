/*
 * The run-time half of AddressSanitizer, which Clang for WebAssembly lacks. The compiler puts a
 * call before every access, which looks it up in a map. The map starts at address 0 and
 * has one byte for every eight: 0 if all may be used, 1 to 7 if so many may, or else why not.
 */
#include "page.h"

#include <stdint.h>
#include <string.h>

/* The compiler and the C library choose these names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,performance-no-int-to-ptr)

enum { GRAIN = 8, MARGIN = 32, PAGE = 1 << 16, MAP_BYTES = 32 << 20, STEPS_IN_A_TICK = 1 << 16 };
enum { NULL_PAGE = 0xfe, HEAP_MARGIN = 0xfa, FREED = 0xfd, GLOBAL_MARGIN = 0xf9, ENDED = 0xf8 };

extern char __heap_base[], __stack_low[];

static uint8_t *map_of(uintptr_t address)
{
    return (uint8_t *)(address / GRAIN);
}

/* The first `used` bytes may be used, and the rest of `size` not. */
static void mark(uintptr_t start, size_t used, size_t size, uint8_t why)
{
    memset(map_of(start), 0, used / GRAIN);
    memset(map_of(start + used), why, size / GRAIN - used / GRAIN);
    if (used % GRAIN)
        *map_of(start + used) = used % GRAIN;
}

static _Noreturn void report(uintptr_t address)
{
    const uint8_t *map = map_of(address);
    switch (*map < GRAIN ? map[1] : *map) {
    case NULL_PAGE:
        page_fault("access through a null pointer");
    case FREED:
        page_fault("heap-use-after-free");
    case ENDED:
        page_fault("stack-use-after-scope");
    case HEAP_MARGIN:
        page_fault("heap-buffer-overflow");
    case GLOBAL_MARGIN:
        page_fault("global-buffer-overflow");
    default:
        page_fault("stack-buffer-overflow");
    }
}

/* Nearly every loop and recursion touches memory, so time and the stack are watched here too. */
static void *checked(const void *start, size_t size)
{
    static unsigned steps;
    if ((char *)__builtin_frame_address(0) < __stack_low + MARGIN)
        page_fault("stack-overflow");
    if (++steps % STEPS_IN_A_TICK == 0)
        page_tick();
    for (uintptr_t at = (uintptr_t)start; at - (uintptr_t)start < size; at++) {
        const int8_t usable = (int8_t)*map_of(at);
        if (usable == 0)
            at |= GRAIN - 1;
        else if ((int)(at % GRAIN) >= usable)
            report(at);
    }
    return (void *)start;
}

#define CHECK(name, size)                                                                          \
    void __asan_##name(const void *start)                                                          \
    {                                                                                              \
        checked(start, size);                                                                      \
    }
#define CHECKS(size) CHECK(load##size, size) CHECK(store##size, size)
CHECKS(1)
CHECKS(2)
CHECKS(4)
CHECKS(8)
CHECKS(16)

void __asan_loadN(const void *start, size_t size)
{
    checked(start, size);
}
__attribute__((alias("__asan_loadN"))) void __asan_storeN(const void *, size_t);

void *__asan_memcpy(void *to, const void *from, size_t size)
{
    return memmove(checked(to, size), checked(from, size), size);
}
__attribute__((alias("__asan_memcpy"))) void *__asan_memmove(void *, const void *, size_t);

void *__asan_memset(void *to, int byte, size_t size)
{
    return memset(checked(to, size), byte, size);
}

#define SET_MAP(byte)                                                                              \
    void __asan_set_shadow_##byte(void *map, size_t size)                                          \
    {                                                                                              \
        memset(map, 0x##byte, size);                                                               \
    }
SET_MAP(00)
SET_MAP(f1)
SET_MAP(f2)
SET_MAP(f3)
SET_MAP(f8)

void __asan_init(void)
{
    mark(GRAIN, 0, PAGE, NULL_PAGE);
    *(volatile uint8_t *)map_of(0) = NULL_PAGE;
}

struct global {
    uintptr_t start, used, size, unread[5];
};

void __asan_register_globals(const struct global *globals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        mark(globals[i].start, globals[i].used, globals[i].size, GLOBAL_MARGIN);
}

/* No block is used twice, so every use after free is seen. The margin before one has its size. */
void *aligned_alloc(size_t alignment, size_t size)
{
    static uintptr_t end = (uintptr_t)__heap_base;
    const uintptr_t start = __builtin_align_up(end + MARGIN, alignment < 16 ? 16 : alignment);
    const uint64_t new_end = __builtin_align_up((uint64_t)start + size, GRAIN);
    const size_t pages = (size_t)((new_end + MARGIN) / PAGE + 1);
    if (pages > MAP_BYTES / PAGE * GRAIN ||
        (pages > __builtin_wasm_memory_size(0) &&
         __builtin_wasm_memory_grow(0, 2 * pages - __builtin_wasm_memory_size(0)) == SIZE_MAX &&
         __builtin_wasm_memory_grow(0, pages - __builtin_wasm_memory_size(0)) == SIZE_MAX))
        page_starve();
    mark(end, 0, start - end, HEAP_MARGIN);
    end = (uintptr_t)new_end;
    mark(start, size, end - start + MARGIN, HEAP_MARGIN);
    ((size_t *)start)[-1] = size;
    return memset((void *)start, page_fresh_byte(), size);
}

void *malloc(size_t size)
{
    return aligned_alloc(1, size);
}

void *calloc(size_t count, size_t size)
{
    if (__builtin_mul_overflow(count, size, &size))
        page_starve();
    return memset(malloc(size), 0, size);
}

void free(void *block)
{
    const uintptr_t start = (uintptr_t)block;
    if (!block)
        return;
    if (*map_of(start) == FREED || *map_of(start - 1) != HEAP_MARGIN)
        page_fault(*map_of(start) == FREED ? "double-free" : "free of what malloc did not give");
    mark(start, 0, __builtin_align_up(((size_t *)block)[-1], GRAIN), FREED);
}

void *realloc(void *block, size_t size)
{
    const size_t old_size = block ? ((size_t *)block)[-1] : 0;
    free(block);
    void *moved = malloc(size);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): here a freed block keeps its bytes */
    return block ? memcpy(moved, block, size < old_size ? size : old_size) : moved;
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = aligned_alloc(alignment, size);
    return 0;
}

__attribute__((alias("malloc"))) void *__libc_malloc(size_t);
__attribute__((alias("calloc"))) void *__libc_calloc(size_t, size_t);
__attribute__((alias("free"))) void __libc_free(void *);

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,performance-no-int-to-ptr)
