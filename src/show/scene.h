/* One description of a solved case, which the terminal and the picture both draw. */
#ifndef SCENE_H
#define SCENE_H

#include "../common.h"

#include <stdio.h>

/* What became of a region. The last three are the reasons that a hole stays open. */
enum fate { PLACED, UNUSED, NO_SUCH_PIECE, USED_UP, ONLY_REORIENTED, FATES };

/* Okabe and Ito's colours for colour-blind readers, and the nearest that terminals have. */
struct colour {
    const char *svg;
    int terminal;
    bool is_dark;
};

enum {
    SKY_BLUE = 1,
    DEEP_BLUE = 4,
    PAIR_COLOURS = 6,
    OPEN_COLOUR = PAIR_COLOURS,
    UNUSED_COLOUR,
    COLOURS
};
extern const struct colour palette[COLOURS];

struct shown_region {
    jogak_region region;
    enum fate fate;
    int colour;
    char label[3]; /* A for a piece and its hole, 1 for an open hole, a for an unused piece */
};

struct scene {
    jogak_options rules;
    jogak_context *context;
    jogak_summary summary;
    const jogak_grid *grids[2]; /* by jogak_kind, as are the next two */
    uint64_t counts[2];
    uint32_t *ranks[2];  /* of each region's placement, or of it among the unmatched */
    uint8_t *open_fates; /* by shape */
    bool *lacks_memory;  /* set by a call that found none, so that the picture is not whole */
    const char *breach;  /* of the contest's constraints, if any */
};

/* The grids must outlast it. Null if memory ran out; `scene_free` accepts that. */
struct scene *scene_new(jogak_options rules, const jogak_grid *board, const jogak_grid *table);
void scene_free(struct scene *scene);

struct shown_region scene_region(const struct scene *scene, jogak_kind kind, uint64_t index);

/* They last until the next call, and are none if memory ran out. */
jogak_cells scene_cells(const struct scene *scene, jogak_kind kind, uint64_t index);

/* Why a hole with this fate stays open. */
const char *scene_reason(const struct scene *scene, enum fate fate);

struct ranked_shape {
    jogak_shape shape;
    uint64_t index, filled;
};

/* Every shape, first those that fill the most. Null if memory ran out; else the caller frees it. */
struct ranked_shape *scene_rank_shapes(const struct scene *scene);

/* Null if the scene can be drawn as SVG, and otherwise the limit that it is past. */
const char *svg_obstacle(const struct scene *scene);
void write_svg(FILE *out, const struct scene *scene);

#endif
