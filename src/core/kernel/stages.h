/* What each stage of the kernel keeps from strip to strip. It is the same for every instruction
 * set. */
#ifndef JOGAK_STAGES_H
#define JOGAK_STAGES_H

#include "../plane.h"

/* A window's cells as they lie, remembered so that they need not be turned again. */
struct memo_entry {
    uint64_t window;
    uint32_t shape;
    uint32_t orientation;
};

enum { MEMO_BITS = 12, MEMO_ENTRIES = 1 << MEMO_BITS };

/* See windows.c. */
struct windows {
    u64_array rows;
    u8_array columns, claimed, claimed_before;
    u32_array origins, retried, retry_origins;
    u64_array floods, retry_floods;
    size_t previous_rows; /* how many the last strip had */
    uint32_t flooded_to;  /* the end of the last strip that was flooded */
    uint32_t rests_until; /* a row */
    ptrdiff_t credit;     /* what flooding has lately saved, less its cost, in words */
    ARRAY(struct memo_entry) memo;
};

static inline void windows_release(const struct allocator *allocator, struct windows *windows)
{
    RELEASE(allocator, windows->rows);
    RELEASE(allocator, windows->columns);
    RELEASE(allocator, windows->claimed);
    RELEASE(allocator, windows->claimed_before);
    RELEASE(allocator, windows->origins);
    RELEASE(allocator, windows->retried);
    RELEASE(allocator, windows->retry_origins);
    RELEASE(allocator, windows->floods);
    RELEASE(allocator, windows->retry_floods);
    RELEASE(allocator, windows->memo);
}

/* See runs.c. */
struct runs {
    u64_array rows; /* what the windows left of a strip, after the last row of the strip before */
    u64_array starts, spare_row;
    u32_array ranks, positions;
    u32_array merges;
    u64_array open; /* the runs of regions that are not yet counted, in reading order */
    u32_array links;
    size_t harvest_at;
    u64_array kept_roots; /* a bit for each run */
    u32_array groups;
    u64_array grouped;
};

static inline void runs_release(const struct allocator *allocator, struct runs *runs)
{
    RELEASE(allocator, runs->rows);
    RELEASE(allocator, runs->starts);
    RELEASE(allocator, runs->spare_row);
    RELEASE(allocator, runs->ranks);
    RELEASE(allocator, runs->positions);
    RELEASE(allocator, runs->merges);
    RELEASE(allocator, runs->open);
    RELEASE(allocator, runs->links);
    RELEASE(allocator, runs->kept_roots);
    RELEASE(allocator, runs->groups);
    RELEASE(allocator, runs->grouped);
}

/* See pillars.c. */
struct pillars {
    u64_array standing; /* for the row above the strip and each in it, the runs that go on down */
    u32_array heads;    /* by its first column, the number of a standing pillar's first run */
    bool any_stands, any_in_strip;
};

static inline void pillars_release(const struct allocator *allocator, struct pillars *pillars)
{
    RELEASE(allocator, pillars->standing);
    RELEASE(allocator, pillars->heads);
}

/* See sea.c. */
struct sea {
    struct plane band;  /* it has no rows while there is no sea */
    struct plane whole; /* the bands' parts put together */
    struct plane transposed;
};

static inline void sea_release(const struct allocator *allocator, struct sea *sea)
{
    RELEASE(allocator, sea->band.words);
    RELEASE(allocator, sea->whole.words);
    RELEASE(allocator, sea->transposed.words);
}

#endif
