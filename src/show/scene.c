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
    jogak_region region = {};
    jogak_get_region(context, kind, index, &region);
    return region;
}

static uint64_t pieces_like(const jogak_context *context, uint64_t hole)
{
    jogak_shape shape = {};
    jogak_get_shape(context, region_of(context, JOGAK_HOLES, hole).shape, &shape);
    return shape.pieces;
}

static bool match(jogak_options rules, const struct scene *scene, jogak_context **context,
                  jogak_summary *summary)
{
    return jogak_create(&rules, context) == JOGAK_OK &&
           jogak_match(*context, scene->grids[0], scene->grids[1], summary) == JOGAK_OK;
}

/* Matching again with every move allowed shows which holes lack only a forbidden move. */
static bool find_open_fates(struct scene *scene)
{
    jogak_context *lenient = nullptr;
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
            if (!match(rules, scene, &lenient, &(jogak_summary){})) {
                jogak_destroy(lenient);
                return false;
            }
        }
        *fate = pieces_like(lenient, hole) > 0 ? ONLY_REORIENTED : NO_SUCH_PIECE;
    }
    jogak_destroy(lenient);
    return true;
}

static void rank_regions(struct scene *scene, jogak_kind kind)
{
    uint32_t *ranks = scene->ranks[kind];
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

static bool describe(struct scene *scene)
{
    const jogak_summary *summary = &scene->summary;
    scene->counts[JOGAK_HOLES] = summary->holes;
    scene->counts[JOGAK_PIECES] = summary->pieces;
    scene->breach = contest_breach(scene->context, summary, scene->grids[0], scene->grids[1]);
    scene->lacks_memory = calloc(1, sizeof *scene->lacks_memory);
    scene->open_fates = calloc((size_t)summary->shapes + 1, sizeof *scene->open_fates);
    for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        scene->ranks[kind] = calloc((size_t)scene->counts[kind] + 1, sizeof **scene->ranks);
        if (!scene->ranks[kind])
            return false;
        rank_regions(scene, kind);
    }
    return scene->lacks_memory && scene->open_fates && find_open_fates(scene);
}

struct scene *scene_new(jogak_options rules, const jogak_grid *board, const jogak_grid *table)
{
    struct scene *scene = malloc(sizeof *scene);
    if (!scene)
        return nullptr;
    *scene = (struct scene){.rules = rules, .grids = {board, table}};
    if (match(rules, scene, &scene->context, &scene->summary) && describe(scene))
        return scene;
    scene_free(scene);
    return nullptr;
}

void scene_free(struct scene *scene)
{
    if (!scene)
        return;
    free(scene->lacks_memory);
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

struct shown_region scene_region(const struct scene *scene, jogak_kind kind, uint64_t index)
{
    struct shown_region shown = {.region = region_of(scene->context, kind, index)};
    uint32_t rank = scene->ranks[kind][index];
    if (shown.region.partner != JOGAK_UNMATCHED) {
        shown.colour = (int)(rank % PAIR_COLOURS);
        set_label(shown.label, 'A', 26, rank);
    } else if (kind == JOGAK_HOLES) {
        shown.fate = scene->open_fates[shown.region.shape];
        shown.colour = OPEN_COLOUR;
        set_label(shown.label, '1', 9, rank);
    } else {
        shown.fate = UNUSED;
        shown.colour = UNUSED_COLOUR;
        set_label(shown.label, 'a', 26, rank);
    }
    return shown;
}

jogak_cells scene_cells(const struct scene *scene, jogak_kind kind, uint64_t index)
{
    jogak_cells cells;
    if (jogak_get_region_cells(scene->context, kind, index, &cells) == JOGAK_OK)
        return cells;
    *scene->lacks_memory = true;
    return (jogak_cells){};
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

static int by_importance(const void *left, const void *right)
{
    const struct ranked_shape *a = left;
    const struct ranked_shape *b = right;
    if (a->filled != b->filled)
        return a->filled > b->filled ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

struct ranked_shape *scene_rank_shapes(const struct scene *scene)
{
    const size_t count = (size_t)scene->summary.shapes;
    struct ranked_shape *shapes = calloc(count + 1, sizeof *shapes);
    if (!shapes)
        return nullptr;
    for (size_t i = 0; i < count; i++) {
        jogak_shape *shape = &shapes[i].shape;
        jogak_get_shape(scene->context, i, shape);
        shapes[i].index = i;
        shapes[i].filled = MIN(shape->holes, shape->pieces) * shape->cells;
    }
    qsort(shapes, count, sizeof *shapes, by_importance);
    return shapes;
}
