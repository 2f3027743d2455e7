/*
 * A case in four steps: find, normalise, turn and match, add up. A small case shows every region, a
 * larger one every shape, and one that is too large to draw only the shapes that matter most.
 */
#include "scene.h"
#include "sheet.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FEW_REGIONS = 24, /* of one kind, to be shown one by one */
    MAX_DRAWN_SIDE = 100,
    MAX_DRAWN_REGIONS = 1250,
    MAX_CARD_SIDE = 12,
    MAX_TERMS = 12, /* of the sum, and shapes in a summary */
    MAX_TITLE = 64,
    RULER = 3
};

static const char *const grid_names[] = {"board", "table"};

struct glyph {
    char text[3];
};

static struct glyph glyph_of(const struct shown_region *shown)
{
    return (struct glyph){{shown->label[0], (char)(shown->label[1] ? shown->label[1] : ' ')}};
}

static void heading(struct sheet *sheet, const char *text)
{
    sheet_flush(sheet);
    const struct terminal *terminal = &sheet->terminal;
    fputs(terminal->colour ? "\033[1m" : "", terminal->out);
    paragraph(terminal, 0, "%s", text);
    fputs(terminal->colour ? "\033[0m\n" : "\n", terminal->out);
}

/* ---- The grids ---- */

static void draw_panel(struct sheet *sheet, const struct scene *scene, jogak_kind kind,
                       jogak_box window)
{
    int width = (int)window.width;
    sheet_card(sheet, RULER + 2 * MAX(width, 3));
    sheet_print(sheet, 0, RULER, "%s", grid_names[kind]);
    for (int x = 0; x < width; x++) {
        int column = (int)window.left + x;
        if (column < 10 || column % 5 == 0)
            sheet_print(sheet, 1, RULER + 2 * x, "%d", column);
    }
    for (int row = 0; row < (int)window.height; row++) {
        sheet_print(sheet, 2 + row, 0, "%2d", row);
        for (int x = 0; x < width; x++)
            sheet_put(sheet, 2 + row, RULER + 2 * x, PLAIN, ".");
    }
    for (uint64_t i = 0; i < scene->counts[kind]; i++) {
        struct shown_region shown = scene_region(scene, kind, i);
        sheet_cells(sheet, 2, RULER, scene_cells(scene, kind, i), window, shown.colour,
                    glyph_of(&shown).text);
    }
}

/* A grid that is wider than the terminal is cut into equal panels. */
static void draw_grid(struct sheet *sheet, const struct scene *scene, jogak_kind kind)
{
    uint32_t columns = (uint32_t)scene->grids[kind]->columns;
    uint32_t most = (uint32_t)(sheet->terminal.width - 2 - RULER) / 2;
    uint32_t panels = (columns + most - 1) / most;
    for (uint32_t i = 0; i < panels; i++) {
        uint32_t left = columns * i / panels;
        draw_panel(sheet, scene, kind,
                   (jogak_box){0, left, (uint32_t)scene->grids[kind]->rows,
                               columns * (i + 1) / panels - left});
    }
}

static void explain_finding(struct sheet *sheet, const struct scene *scene, bool drawn)
{
    const jogak_summary *summary = &scene->summary;
    const struct terminal *terminal = &sheet->terminal;
    heading(sheet, "1. Find the regions");
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES && drawn; kind++)
        draw_grid(sheet, scene, (jogak_kind)kind);
    sheet_flush(sheet);
    paragraph(terminal, 2, "The %zu x %zu board has %" PRIu64 " hole%s (regions of 0).",
              scene->grids[0]->rows, scene->grids[0]->columns, summary->holes,
              plural(summary->holes));
    paragraph(terminal, 2, "The %zu x %zu table has %" PRIu64 " piece%s (regions of 1).",
              scene->grids[1]->rows, scene->grids[1]->columns, summary->pieces,
              plural(summary->pieces));
    paragraph(terminal, 2, "%s",
              drawn ? "A piece and its hole share a capital letter. Holes that stay open have a "
                      "number, and unused pieces a small letter."
                    : "That is too much to draw here, so this is a summary; --json lists every "
                      "placement.");
    if (scene->breach)
        paragraph(terminal, 2, "This case is outside the contest's constraints: %s.",
                  scene->breach);
    fputc('\n', terminal->out);
}

/* ---- Region by region ---- */

static bool fits_a_card(const struct sheet *sheet, jogak_box box)
{
    uint32_t side = MAX(box.height, box.width);
    return side <= MAX_CARD_SIDE && 4 * (int)side + 6 <= sheet->terminal.width;
}

static int drawn_width(const struct sheet *sheet, jogak_box box)
{
    return fits_a_card(sheet, box) ? 2 * (int)box.width
                                   : snprintf(nullptr, 0, "(%u x %u)", box.height, box.width);
}

static void draw_small(struct sheet *sheet, int row, int column, const struct scene *scene,
                       jogak_kind kind, uint64_t index)
{
    struct shown_region shown = scene_region(scene, kind, index);
    jogak_box box = shown.region.box;
    if (fits_a_card(sheet, box))
        sheet_cells(sheet, row, column, scene_cells(scene, kind, index), box, shown.colour, "[]");
    else
        sheet_print(sheet, row, column, "(%u x %u)", box.height, box.width);
}

static void draw_regions(struct sheet *sheet, const struct scene *scene, jogak_kind kind)
{
    if (scene->counts[kind] > 0)
        paragraph(&sheet->terminal, 2, "%s", kind == JOGAK_HOLES ? "Holes:" : "Pieces:");
    for (uint64_t i = 0; i < scene->counts[kind]; i++) {
        struct shown_region shown = scene_region(scene, kind, i);
        char title[MAX_TITLE];
        snprintf(title, sizeof title, "%s [%u,%u]", shown.label, shown.region.first.row,
                 shown.region.first.column);
        sheet_card(sheet, MAX((int)strlen(title), drawn_width(sheet, shown.region.box)));
        sheet_put(sheet, 0, 0, PLAIN, title);
        draw_small(sheet, 1, 0, scene, kind, i);
    }
    sheet_flush(sheet);
}

static const char *move_name(const jogak_placement *placement)
{
    static const char *const names[2][4] = {
        {"no turn", "1 turn", "2 turns", "3 turns"},
        {"flip", "flip, 1 turn", "flip, 2 turns", "flip, 3 turns"},
    };
    return names[placement->flipped][placement->turns];
}

static jogak_placement placement_at(const struct scene *scene, uint64_t index)
{
    jogak_placement placement;
    jogak_get_placement(scene->context, index, &placement);
    return placement;
}

static void draw_placement(struct sheet *sheet, const struct scene *scene, uint64_t index)
{
    jogak_placement placement = placement_at(scene, index);
    struct shown_region hole = scene_region(scene, JOGAK_HOLES, placement.hole);
    int arrow = drawn_width(sheet, scene_region(scene, JOGAK_PIECES, placement.piece).region.box);
    int title = snprintf(nullptr, 0, "%s: %s", hole.label, move_name(&placement));
    sheet_card(sheet, MAX(title, arrow + 4 + drawn_width(sheet, hole.region.box)));
    sheet_print(sheet, 0, 0, "%s: %s", hole.label, move_name(&placement));
    draw_small(sheet, 1, 0, scene, JOGAK_PIECES, placement.piece);
    sheet_put(sheet, 1, arrow + 1, PLAIN, "->");
    draw_small(sheet, 1, arrow + 4, scene, JOGAK_HOLES, placement.hole);
}

static void list_leftovers(const struct terminal *terminal, const struct scene *scene)
{
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        for (uint64_t i = 0; i < scene->counts[kind]; i++) {
            struct shown_region shown = scene_region(scene, (jogak_kind)kind, i);
            jogak_position first = shown.region.first;
            if (shown.fate == UNUSED)
                paragraph(terminal, 2, "Piece %s at [%u,%u] is not used.", shown.label, first.row,
                          first.column);
            else if (shown.fate != PLACED)
                paragraph(terminal, 2, "Hole %s at [%u,%u] stays open: %s.", shown.label, first.row,
                          first.column, scene_reason(scene, shown.fate));
        }
    }
    if (2 * scene->summary.placements < scene->summary.holes + scene->summary.pieces)
        fputc('\n', terminal->out);
}

static const char *matching_step(const struct scene *scene)
{
    static const char *const steps[] = {
        [JOGAK_SYMMETRY_ROTATE] = "3. Turn each piece clockwise until it equals a hole",
        [JOGAK_SYMMETRY_NONE] = "3. Compare each piece, as it lies, with the holes",
        [JOGAK_SYMMETRY_FLIP] = "3. Mirror or turn each piece until it equals a hole",
    };
    return steps[scene->rules.symmetry];
}

static void explain_regions(struct sheet *sheet, const struct scene *scene)
{
    heading(sheet, "2. Normalise: slide each region to the top left");
    draw_regions(sheet, scene, JOGAK_HOLES);
    draw_regions(sheet, scene, JOGAK_PIECES);
    heading(sheet, matching_step(scene));
    for (uint64_t i = 0; i < scene->summary.placements; i++)
        draw_placement(sheet, scene, i);
    sheet_flush(sheet);
    list_leftovers(&sheet->terminal, scene);
}

/* ---- Shape by shape ---- */

static void draw_shape(struct sheet *sheet, const struct scene *scene,
                       const struct ranked_shape *ranked)
{
    const jogak_shape *shape = &ranked->shape;
    char title[MAX_TITLE];
    snprintf(title, sizeof title, "%" PRIu64 "/%" PRIu64 ": %" PRIu64, shape->holes, shape->pieces,
             ranked->filled);
    sheet_card(sheet, MAX((int)strlen(title), drawn_width(sheet, shape->box)));
    sheet_put(sheet, 0, 0, PLAIN, title);
    if (!fits_a_card(sheet, shape->box)) {
        sheet_print(sheet, 1, 0, "(%u x %u)", shape->box.height, shape->box.width);
        return;
    }
    jogak_cells cells = {};
    *scene->lacks_memory |=
        jogak_get_shape_cells(scene->context, ranked->index, &cells) != JOGAK_OK;
    int leftover = shape->holes ? OPEN_COLOUR : UNUSED_COLOUR;
    sheet_cells(sheet, 1, 0, cells, shape->box, ranked->filled ? SKY_BLUE : leftover, "[]");
}

static void draw_shapes(struct sheet *sheet, const struct scene *scene, bool drawn)
{
    uint64_t count = scene->summary.shapes;
    struct ranked_shape *shapes = scene_rank_shapes(scene);
    if (!shapes) {
        *scene->lacks_memory = true;
        return;
    }
    uint64_t shown = MIN(count, drawn ? 10 * MAX_TERMS : MAX_TERMS);
    paragraph(&sheet->terminal, 2,
              "%" PRIu64 " distinct shape%s%s. Above each: holes/pieces: cells filled.", count,
              plural(count), shown < count ? "; these fill the most" : "");
    for (uint64_t i = 0; i < shown; i++)
        draw_shape(sheet, scene, &shapes[i]);
    free(shapes);
}

/* Holes are grouped by the move that fills them, or by the reason that none does. */
enum { MOVES = 8, GROUPS = MOVES + FATES };

static void list_groups(const struct terminal *terminal, const struct scene *scene, bool drawn)
{
    uint64_t counts[GROUPS] = {};
    char labels[GROUPS][1 + 3 * MAX_DRAWN_REGIONS] = {};
    static_assert(sizeof *labels + 2 * MAX_TITLE < MAX_PARAGRAPH, "a group is one paragraph");
    for (uint64_t i = 0; i < scene->summary.holes; i++) {
        struct shown_region hole = scene_region(scene, JOGAK_HOLES, i);
        int group = MOVES + (int)hole.fate;
        if (hole.fate == PLACED) {
            jogak_placement placement = placement_at(scene, scene->ranks[JOGAK_HOLES][i]);
            group = 4 * placement.flipped + placement.turns;
        }
        counts[group]++;
        if (drawn)
            snprintf(strchr(labels[group], '\0'), 4, " %s", hole.label);
    }
    for (int group = 0; group < GROUPS; group++) {
        uint64_t count = counts[group];
        const char *colon = drawn ? ":" : ".";
        if (count > 0 && group < MOVES)
            paragraph(terminal, 2, "%" PRIu64 " hole%s filled with %s%s%s", count, plural(count),
                      move_name(&(jogak_placement){.turns = group % 4, .flipped = group / 4}),
                      colon, labels[group]);
        else if (count > 0)
            paragraph(terminal, 2, "%" PRIu64 " hole%s left open, as %s%s%s", count, plural(count),
                      scene_reason(scene, (enum fate)(group - MOVES)), colon, labels[group]);
    }
    uint64_t unused = scene->summary.pieces - scene->summary.placements;
    paragraph(terminal, 2, "%" PRIu64 " piece%s not used.", unused, plural(unused));
    fputc('\n', terminal->out);
}

static void explain_shapes(struct sheet *sheet, const struct scene *scene, bool drawn)
{
    heading(sheet, "2. Normalise, and count the holes and pieces of each shape");
    draw_shapes(sheet, scene, drawn);
    heading(sheet, matching_step(scene));
    list_groups(&sheet->terminal, scene, drawn);
}

static void explain_sum(struct sheet *sheet, const struct scene *scene)
{
    const jogak_summary *summary = &scene->summary;
    char terms[MAX_TERMS * 16] = "";
    for (uint64_t i = 0; i < summary->placements && summary->placements <= MAX_TERMS; i++)
        snprintf(strchr(terms, '\0'), 16, "%" PRIu64 " %c ", placement_at(scene, i).cells,
                 i + 1 < summary->placements ? '+' : '=');
    heading(sheet, "4. Add up the filled cells");
    paragraph(&sheet->terminal, 2, "%" PRIu64 " hole%s filled: %s%" PRIu64, summary->placements,
              plural(summary->placements), summary->placements > 1 ? terms : "", summary->filled);
}

bool write_explanation(const struct terminal *terminal, const struct scene *scene)
{
    uint64_t regions = MAX(scene->summary.holes, scene->summary.pieces);
    bool drawn = regions <= MAX_DRAWN_REGIONS;
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
        drawn &= MAX(scene->grids[kind]->rows, scene->grids[kind]->columns) <= MAX_DRAWN_SIDE;

    struct sheet sheet;
    sheet_start(&sheet, terminal);
    explain_finding(&sheet, scene, drawn);
    if (regions <= FEW_REGIONS)
        explain_regions(&sheet, scene);
    else
        explain_shapes(&sheet, scene, drawn);
    explain_sum(&sheet, scene);
    return !*scene->lacks_memory;
}
