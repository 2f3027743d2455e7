/* Windows (see kernel/windows.c) as they lie, remembered so that they need not be turned again. */
#ifndef JOGAK_MEMO_H
#define JOGAK_MEMO_H

#include "census.h"

enum { MEMO_BITS = 14, MEMO_SLOTS = 1 << MEMO_BITS };

/* The first slot is kept for the window 0, which stands for "no region". */
struct memo {
    uint64_t windows[MEMO_SLOTS];
    uint32_t uncounted[MEMO_SLOTS]; /* regions that the census has not been told of */
    uint32_t shapes[MEMO_SLOTS];
    uint8_t orientations[MEMO_SLOTS];
    uint16_t used_slots[MEMO_SLOTS];
    size_t used_count;
};

/* This multiplier gives each of the contest's 307 fixed shapes a slot of its own. Any odd number
 * would be correct, since an entry holds its whole window. */
static inline size_t memo_slot(uint64_t window)
{
    return (size_t)(window * UINT64_C(0x2EF0354C062A0699) >> (64 - MEMO_BITS));
}

static inline uint32_t memo_shape(const struct memo *memo, uint64_t window)
{
    return memo->windows[memo_slot(window)] == window ? memo->shapes[memo_slot(window)] : NO_SHAPE;
}

static inline void memo_settle_slot(struct memo *memo, size_t slot, struct census *census,
                                    jogak_kind kind)
{
    census_shape(census, memo->shapes[slot])->count[kind] += memo->uncounted[slot];
    memo->uncounted[slot] = 0;
}

static inline void memo_settle(struct memo *memo, struct census *census, jogak_kind kind)
{
    for (size_t i = 0; i < memo->used_count; i++)
        memo_settle_slot(memo, memo->used_slots[i], census, kind);
}

static inline void memo_keep(struct memo *memo, struct census *census, jogak_kind kind,
                             uint64_t window, uint32_t shape, unsigned orientation)
{
    const size_t slot = memo_slot(window);
    if (slot == 0)
        return;
    memo->used_slots[memo->used_count] = (uint16_t)slot;
    memo->used_count += memo->windows[slot] == 0;
    if (memo->uncounted[slot] > 0)
        memo_settle_slot(memo, slot, census, kind);
    memo->windows[slot] = window;
    memo->shapes[slot] = shape;
    memo->orientations[slot] = (uint8_t)orientation;
}

static inline void memo_clear(struct memo *memo)
{
    for (; memo->used_count > 0; memo->used_count--) {
        const size_t slot = memo->used_slots[memo->used_count - 1];
        memo->windows[slot] = memo->uncounted[slot] = memo->shapes[slot] = 0;
    }
}

#endif
