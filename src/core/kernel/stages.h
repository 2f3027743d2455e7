/* What each stage of the kernel keeps from strip to strip. It is the same for every instruction
 * set. */
#ifndef JOGAK_STAGES_H
#define JOGAK_STAGES_H

#include "../outline.h"
#include "../tile.h"
#include "../tuning.h"

/* Whether a stage has lately been worth its cost. */
struct pace {
    size_t waste;
    unsigned rests, last_rest; /* in slabs, with the one in which the rest began */
};

/* Room for a strip's work, which any stage may use until it returns. */
struct scratch {
    u64_array bits;                /* a strip, a row and a vector more */
    u32_array positions, partners; /* an item for each of a strip's bits, and LIST_SLACK more */
};

static inline void scratch_release(const struct allocator *allocator, struct scratch *scratch)
{
    RELEASE(allocator, scratch->bits);
    RELEASE(allocator, scratch->positions);
    RELEASE(allocator, scratch->partners);
}

/* See slab.c. */
struct slab {
    uint32_t top, bottom;
    u64_array rows, taken;
    u8_array ribbons;           /* see ribbons.h */
    u32_array seeds;            /* that no stage has settled yet, in reading order */
    uintptr_t ahead, ahead_end; /* the grid's bytes that the next slab will need */
    bool all_small;             /* no region but those of the windows reaches the next slab */
    bool has_marks;             /* if not, every cell is taken, and `taken` is not written */
    struct pace windows, retries, middle_frames, large_frames;
};

static inline void slab_release(const struct allocator *allocator, struct slab *slab)
{
    RELEASE(allocator, slab->rows);
    RELEASE(allocator, slab->taken);
    RELEASE(allocator, slab->ribbons);
    RELEASE(allocator, slab->seeds);
}

/* See windows.c. */
struct windows {
    u8_array columns, claims, claims_above;
    const uint8_t *last_columns; /* those of the row above `next_row`, or null */
    uint32_t next_row;
    bool knew_all; /* the memo, of the last strip's floods */
    u32_array origins, unsettled, unknown, retried, retry_origins;
    u64_array floods, retry_floods;
};

static inline void windows_release(const struct allocator *allocator, struct windows *windows)
{
    RELEASE(allocator, windows->columns);
    RELEASE(allocator, windows->claims);
    RELEASE(allocator, windows->claims_above);
    RELEASE(allocator, windows->origins);
    RELEASE(allocator, windows->unsettled);
    RELEASE(allocator, windows->unknown);
    RELEASE(allocator, windows->retried);
    RELEASE(allocator, windows->retry_origins);
    RELEASE(allocator, windows->floods);
    RELEASE(allocator, windows->retry_floods);
}

/* See tiles.c. */
struct tile_origin {
    uint64_t place;
    uint64_t window; /* for the memo, or 0 */
};

struct tile_queue {
    u64_array forms;
    ARRAY(struct tile_origin) origins;
};

struct tiles {
    struct tile_queue queues[TILE_SIZES];
};

static inline void tiles_release(const struct allocator *allocator, struct tiles *tiles)
{
    for (int i = 0; i < TILE_SIZES; i++) {
        RELEASE(allocator, tiles->queues[i].forms);
        RELEASE(allocator, tiles->queues[i].origins);
    }
}

/* See runs.c. */
struct runs {
    u64_array rows;   /* what is left of a strip, between the row above it and the row below */
    u64_array starts; /* of the runs in `rows` */
    u32_array ranks;  /* for each word of those, the last run that starts there or before */
    u64_array open;   /* the runs of regions that are not yet counted, in reading order */
    u32_array links;
};

static inline void runs_release(const struct allocator *allocator, struct runs *runs)
{
    RELEASE(allocator, runs->rows);
    RELEASE(allocator, runs->starts);
    RELEASE(allocator, runs->ranks);
    RELEASE(allocator, runs->open);
    RELEASE(allocator, runs->links);
}

/* See harvest.c. */
struct streak {
    uint32_t first, end; /* runs */
};

/* A complete region. */
struct group {
    uint32_t root, run_count;
};

struct harvest {
    size_t due_at;  /* so many open runs */
    u8_array fates; /* by root */
    ARRAY(struct streak) complete, growing;
    u32_array owners, places; /* of each complete streak: its root, and where its runs go */
    u32_array targets;        /* by root: where it goes, in `grouped` or in the list */
    ARRAY(struct group) groups;
    u64_array grouped; /* their runs, one after another */
};

static inline void harvest_release(const struct allocator *allocator, struct harvest *harvest)
{
    RELEASE(allocator, harvest->fates);
    RELEASE(allocator, harvest->complete);
    RELEASE(allocator, harvest->growing);
    RELEASE(allocator, harvest->owners);
    RELEASE(allocator, harvest->places);
    RELEASE(allocator, harvest->targets);
    RELEASE(allocator, harvest->groups);
    RELEASE(allocator, harvest->grouped);
}

/* See pillars.c. */
struct pillars {
    u64_array standing; /* for the row above the strip and each in it, the runs that go on down */
    u32_array heads;    /* by its first column, the number of a standing pillar's first run */
    bool any_stands, any_in_strip;
    unsigned idle_strips;
};

static inline void pillars_release(const struct allocator *allocator, struct pillars *pillars)
{
    RELEASE(allocator, pillars->standing);
    RELEASE(allocator, pillars->heads);
}

/* See strands.c. */
enum { LEFT, RIGHT, SIDES };
enum { MAX_STRAND_ROWS = 4 * MIN_STRAND_ROWS, STRAND_ROOM = 64 };

static_assert(MAX_STRAND_ROWS <= STRAND_ROOM, "a side has a word's worth of moves at most");

struct strand {
    uint64_t first, last; /* runs */
    uint32_t cells;       /* without the last run's */
    /* From row to row as an outline goes: down the left side, and up the right. */
    int8_t moves[SIDES][STRAND_ROOM];
};

struct strands {
    ARRAY(struct strand) list; /* in the order of their handles in runs->open */
    u64_array cells, found;    /* a block of rows, and the strands in it */
    u64_array marks;
    u8_array low_edges;
    struct pace pace;
};

static inline void strands_release(const struct allocator *allocator, struct strands *strands)
{
    RELEASE(allocator, strands->list);
    RELEASE(allocator, strands->cells);
    RELEASE(allocator, strands->found);
    RELEASE(allocator, strands->marks);
    RELEASE(allocator, strands->low_edges);
}

/* See patches.c, quilt.h and peel.c. */
enum { PATCH_SIDE = 16 };

struct patch {
    uint16_t rows[PATCH_SIDE];
};

struct patches {
    ARRAY(struct patch) list; /* in the order of their handles in runs->open */
    u32_array columns;        /* where the block of each starts */
    bool take_next_slab;      /* since the last has ended in patches, and not in runs */

    u64_array cells; /* the quilt's tables, and what the next needs of its last course */
    ARRAY(uint16_t) labels, last_labels;
    u32_array starts, last_starts;

    ARRAY(struct patch) floods; /* a group's, after each step */
    u64_array complete;         /* a bit for each of those that is a patch */
    u32_array sources;          /* the same as a list */
};

static inline void patches_release(const struct allocator *allocator, struct patches *patches)
{
    RELEASE(allocator, patches->list);
    RELEASE(allocator, patches->columns);
    RELEASE(allocator, patches->cells);
    RELEASE(allocator, patches->labels);
    RELEASE(allocator, patches->last_labels);
    RELEASE(allocator, patches->starts);
    RELEASE(allocator, patches->last_starts);
    RELEASE(allocator, patches->floods);
    RELEASE(allocator, patches->complete);
    RELEASE(allocator, patches->sources);
}

/* See trace.c, extremes.c and outlines.c. */
struct side_end {
    uint64_t order;
    uint32_t number;
};

enum bound { LOWEST, HIGHEST, BOUNDS };

/* A coordinate, and how many moves along its axis come before the outline first gets there, and
 * before it last leaves. For the top row those go on into a second lap. */
struct extreme {
    uint32_t coordinate, arrival, departure;
};

struct outline {
    uint32_t first, length; /* in both lists of moves */
    uint32_t origin[AXES];
    struct extreme extremes[AXES][BOUNDS];
};

/* So many moves. There is room for as many after the last outline's, for those who work in bulk. */
enum { STRETCH = STRAND_ROOM };

struct stretch {
    int32_t start;
    uint16_t travel[BOUNDS]; /* the sum of its moves toward each */
};

struct outlines {
    ARRAY(struct side_end) tops, bottoms;
    u32_array partners;         /* of each end */
    u32_array pillars, strands; /* that have begun: by their column, and in order */
    ARRAY(int8_t) moves[AXES];
    ARRAY(struct stretch) stretches;
    ARRAY(struct outline) list;
    uint64_t cells;
};

static inline void outlines_release(const struct allocator *allocator, struct outlines *outlines)
{
    RELEASE(allocator, outlines->tops);
    RELEASE(allocator, outlines->bottoms);
    RELEASE(allocator, outlines->partners);
    RELEASE(allocator, outlines->pillars);
    RELEASE(allocator, outlines->strands);
    RELEASE(allocator, outlines->moves[ROWS]);
    RELEASE(allocator, outlines->moves[COLUMNS]);
    RELEASE(allocator, outlines->stretches);
    RELEASE(allocator, outlines->list);
}

/* See tally.c, figures.c, canonical.c and drafts.c. */
struct tally {
    u64_array patches, others; /* one region's items */
    u64_array unfolded;        /* the others, with the runs of their strands */
    u64_array unpatched;       /* the others, and among them the runs of the patches */
    u64_array drafts;          /* shapes, end to end, that are yet to be looked up */
};

static inline void tally_release(const struct allocator *allocator, struct tally *tally)
{
    RELEASE(allocator, tally->others);
    RELEASE(allocator, tally->unpatched);
    RELEASE(allocator, tally->patches);
    RELEASE(allocator, tally->unfolded);
    RELEASE(allocator, tally->drafts);
}

/* See label.c. */
struct labelling {
    u64_array rows;             /* the whole band, packed */
    size_t shared_runs;         /* in the row above the band */
    const uint32_t *run_labels; /* of all the bands' runs */
    size_t first_run;           /* the band's, among those */
};

static inline void labelling_release(const struct allocator *allocator, struct labelling *labelling)
{
    RELEASE(allocator, labelling->rows);
}

#endif
