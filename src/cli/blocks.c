/* Large blocks ask for huge pages: on a big grid, page faults can cost a third of the time. */
#include "blocks.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, LARGE_BLOCK = HUGE_PAGE / 2 };

static size_t whole_pages(size_t size)
{
    return (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

/* Blocks only grow, or are freed. */
void *resize_block(void *, void *block, size_t old_size, size_t new_size)
{
    bool is_large = old_size >= LARGE_BLOCK;
    if (new_size == 0) {
        if (is_large)
            munmap(block, whole_pages(old_size));
        else
            free(block);
        return nullptr;
    }
    if (new_size < LARGE_BLOCK)
        return realloc(block, new_size);

    size_t size = whole_pages(new_size);
    void *pages =
        is_large ? mremap(block, whole_pages(old_size), size, MREMAP_MAYMOVE)
                 : mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return nullptr;
    madvise(pages, size, MADV_HUGEPAGE);
    if (block && !is_large) {
        memcpy(pages, block, old_size);
        free(block);
    }
    return pages;
}
