#include "scene.h"

#include "../contest/constraints.h"

#include <stdlib.h>

const struct colour palette[COLOURS] = {
    {"#E69F00", 214, false}, {"#56B4E9", 74, false},  {"#009E73", 36, false},
    {"#F0E442", 221, false}, {"#0072B2", 25, true},   {"#CC79A7", 175, false},
    {"#D55E00", 166, true},  {"#999999", 246, false},
};

static jogak_region region_of(const jogak_context *context, jogak_kind kind, uint64_t index)
{
    jogak_region region;
    must(jogak_get_region(context, kind, index, &region));
    return region;
}

static uint64_t pieces_like(const jogak_context *context, uint64_t hole)
{
    jogak_shape shape;
    must(jogak_get_shape(context, region_of(context, JOGAK_HOLES, hole).shape, &shape));
    return shape.pieces;
}

/* Matching again with every move allowed shows which holes lack only a forbidden move. */
static void find_open_fates(struct scene *scene)
{
    jogak_context *lenient = NULL;
    for (uint64_t hole = 0; hole < scene->summary.holes; hole++) {
        uint8_t *fate = &scene->open_fates[region_of(scene->context, JOGAK_HOLES, hole).shape];
        if (*fate != PLACED)
            continue;
        *fate = USED_UP;
        if (pieces_like(scene->context, hole) > 0)
            continue;
        if (!lenient) {
            jogak_options rules = scene->rules;
            rules.symmetry = JOGAK_SYMMETRY_FLIP;
            lenient = new_context(rules);
            must(jogak_match(lenient, scene->grids[0], scene->grids[1], &(jogak_summary){0}));
        }
        *fate = pieces_like(lenient, hole) > 0 ? ONLY_REORIENTED : NO_SUCH_PIECE;
    }
    jogak_destroy(lenient);
}

static void rank_regions(struct scene *scene, jogak_kind kind)
{
    uint32_t *ranks = scene->ranks[kind] = new_array(scene->counts[kind], sizeof *ranks);
    uint32_t placed = 0;
    uint32_t unmatched = 0;
    for (uint64_t i = 0; i < scene->counts[kind]; i++) {
        uint64_t partner = region_of(scene->context, kind, i).partner;
        if (partner == JOGAK_UNMATCHED)
            ranks[i] = unmatched++;
        else
            ranks[i] = kind == JOGAK_HOLES ? placed++ : scene->ranks[JOGAK_HOLES][partner];
    }
}

struct scene *scene_new(jogak_options rules, const jogak_grid *board, const jogak_grid *table)
{
    struct scene *scene = new_array(1, sizeof *scene);
    *scene = (struct scene){.rules = rules, .context = new_context(rules), .grids = {board, table}};
    must(jogak_match(scene->context, board, table, &scene->summary));
    scene->counts[JOGAK_HOLES] = scene->summary.holes;
    scene->counts[JOGAK_PIECES] = scene->summary.pieces;
    scene->breach = contest_breach(scene->context, &scene->summary, board, table);
    scene->open_fates = new_array(scene->summary.shapes, sizeof *scene->open_fates);
    find_open_fates(scene);
    rank_regions(scene, JOGAK_HOLES);
    rank_regions(scene, JOGAK_PIECES);
    return scene;
}

void scene_free(struct scene *scene)
{
    jogak_destroy(scene->context);
    free(scene->ranks[JOGAK_HOLES]);
    free(scene->ranks[JOGAK_PIECES]);
    free(scene->open_fates);
    free(scene);
}

/* Two characters give every region of a contest case a label of its own, but for a few hundred
 * open holes. Later ones share "**". */
static void set_label(char label[3], char first, uint32_t firsts, uint32_t rank)
{
    static const char seconds[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    label[0] = label[1] = '*';
    if (rank < firsts) {
        label[0] = (char)(first + (int)rank);
        label[1] = '\0';
    } else if (rank < firsts * sizeof seconds) {
        rank -= firsts;
        bool counts_on = rank < 10 * firsts;
        label[0] = (char)(first + (int)(counts_on ? rank / 10 : rank % firsts));
        label[1] = seconds[counts_on ? rank % 10 : rank / firsts];
    }
}

struct actor scene_actor(const struct scene *scene, jogak_kind kind, uint64_t index)
{
    struct actor actor = {.region = region_of(scene->context, kind, index)};
    uint32_t rank = scene->ranks[kind][index];
    if (actor.region.partner != JOGAK_UNMATCHED) {
        actor.colour = (int)(rank % PAIR_COLOURS);
        set_label(actor.label, 'A', 26, rank);
    } else if (kind == JOGAK_HOLES) {
        actor.fate = scene->open_fates[actor.region.shape];
        actor.colour = OPEN_COLOUR;
        set_label(actor.label, '1', 9, rank);
    } else {
        actor.fate = UNUSED;
        actor.colour = UNUSED_COLOUR;
        set_label(actor.label, 'a', 26, rank);
    }
    return actor;
}

jogak_cells scene_cells(const struct scene *scene, jogak_kind kind, uint64_t index)
{
    jogak_cells cells;
    must(jogak_get_region_cells(scene->context, kind, index, &cells));
    return cells;
}

const char *scene_reason(const struct scene *scene, enum fate fate)
{
    if (fate == USED_UP)
        return "the pieces of that shape are used up";
    if (fate == NO_SUCH_PIECE)
        return "no piece has that shape";
    return scene->rules.symmetry == JOGAK_SYMMETRY_NONE
               ? "only a turned or mirrored copy is on the table"
               : "only its mirror image is on the table";
}
