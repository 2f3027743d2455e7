/* The board, the table and the filled board, side by side. Panels are drawn in units of a cell. */
#include "svg.h"

#include "scene.h"

#include <inttypes.h>

enum {
    MAX_REGIONS = 300000,
    MAX_CELLS = 1 << 24,
    MAX_SPANS = 1000000,    /* about 35 MB, past which viewers give up */
    SPANS_PER_PATH = 10000, /* XML parsers refuse very long attributes */
};

/* In pixels. */
constexpr int MARGIN = 24;
constexpr int TITLE_HEIGHT = 28;
constexpr int LEGEND_HEIGHT = 36;
constexpr int MIN_PANEL = 160;

enum panel { BOARD_BEFORE, TABLE_BEFORE, BOARD_FILLED, PANELS };

#define WALL "#3B4252"

struct layout {
    double cell;     /* in pixels */
    bool has_detail; /* outlines and patterns, which would blot out cells that are tiny */
};

const char *svg_obstacle(const struct scene *scene)
{
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
        if ((uint64_t)scene->grids[kind]->rows * scene->grids[kind]->columns > MAX_CELLS)
            return "16777216 cells a grid";
    if (scene->summary.holes + scene->summary.pieces > MAX_REGIONS)
        return "300000 holes and pieces";
    size_t spans = 0;
    for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
        for (uint64_t i = 0; i < scene->counts[kind] && spans <= MAX_SPANS; i++)
            spans += scene_cells(scene, kind, i).span_count;
    if (spans > MAX_SPANS)
        return "1000000 runs of cells along rows";
    return nullptr;
}

static jogak_kind kind_in(enum panel panel)
{
    return panel == TABLE_BEFORE ? JOGAK_PIECES : JOGAK_HOLES;
}

static const char *fill_of(const struct shown_region *shown, enum panel panel, bool has_detail)
{
    if (panel == BOARD_BEFORE)
        return "#FFFFFF";
    /* Specks of many colours would hide the few that are left over. */
    if (shown->fate == PLACED && !has_detail)
        return palette[panel == TABLE_BEFORE ? DEEP_BLUE : SKY_BLUE].svg;
    if (shown->fate == PLACED || !has_detail)
        return palette[shown->colour].svg;
    return shown->fate == UNUSED ? "url(#unused)" : "url(#open)";
}

void svg_start(FILE *out, double width, double height, const char *title)
{
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" fill=\"" INK "\">\n"
            "<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#FFFFFF\"/>\n",
            width, height, width, height, title);
}

/* The stroke is painted first, so of a region's rectangles only the outline shows. */
void svg_start_outlines(FILE *out, double cell, bool visible)
{
    fprintf(
        out,
        "<g stroke=\"%s\" stroke-width=\"%g\" stroke-linejoin=\"round\" paint-order=\"stroke\">\n",
        visible ? INK : "none", MIN(0.16, 3 / cell));
}

void svg_cells(FILE *out, jogak_cells cells, const char *fill)
{
    for (size_t i = 0; i < cells.span_count; i++) {
        const jogak_span *span = &cells.spans[i];
        if (i % SPANS_PER_PATH == 0)
            fprintf(out, "%s<path fill=\"%s\" d=\"", i > 0 ? "\"/>\n" : "", fill);
        fprintf(out, "M%u %uh%uv1h-%uz", span->column, span->row, span->length, span->length);
    }
    fputs("\"/>\n", out);
}

void svg_grid_lines(FILE *out, size_t rows, size_t columns)
{
    fputs("<path stroke=\"#808895\" stroke-opacity=\".3\" stroke-width=\".03\" d=\"", out);
    for (size_t row = 1; row < rows; row++)
        fprintf(out, "M0 %zuh%zu", row, columns);
    for (size_t column = 1; column < columns; column++)
        fprintf(out, "M%zu 0v%zu", column, rows);
    fputs("\"/>\n", out);
}

static void write_labels(FILE *out, const struct scene *scene, enum panel panel, double cell)
{
    fprintf(out, "<g font-size=\"%.1f\" font-weight=\"bold\" text-anchor=\"middle\">\n",
            cell < 20 ? cell * 0.66 : cell * 0.5);
    for (uint64_t i = 0; i < scene->counts[kind_in(panel)]; i++) {
        struct shown_region shown = scene_region(scene, kind_in(panel), i);
        bool on_dark =
            panel != BOARD_BEFORE && shown.fate == PLACED && palette[shown.colour].is_dark;
        fprintf(out, "<text x=\"%.1f\" y=\"%.1f\"%s>%s</text>\n",
                (shown.region.first.column + 0.5) * cell, (shown.region.first.row + 0.7) * cell,
                on_dark ? " fill=\"#FFFFFF\"" : "", shown.label);
    }
    fputs("</g>\n", out);
}

static void write_panel(FILE *out, const struct scene *scene, enum panel panel, double left,
                        struct layout layout)
{
    const jogak_summary *summary = &scene->summary;
    jogak_kind kind = kind_in(panel);
    size_t rows = scene->grids[kind]->rows;
    size_t columns = scene->grids[kind]->columns;
    static const char *const titles[PANELS][2] = {
        {"Board", "hole"}, {"Table", "piece"}, {"Filled", "cell"}};
    uint64_t count = panel == BOARD_FILLED ? summary->filled : scene->counts[kind];
    fprintf(out,
            "<g transform=\"translate(%.0f %d)\">\n<text y=\"-10\" font-size=\"15\">"
            "<tspan font-weight=\"bold\">%s:</tspan> %" PRIu64 " %s%s</text>\n"
            "<g transform=\"scale(%g)\">\n<rect width=\"%zu\" height=\"%zu\" fill=\"%s\"/>\n",
            left, MARGIN + TITLE_HEIGHT, titles[panel][0], count, titles[panel][1], plural(count),
            layout.cell, columns, rows, kind == JOGAK_HOLES ? WALL : CLOTH);

    svg_start_outlines(out, layout.cell, layout.has_detail);
    for (uint64_t i = 0; i < scene->counts[kind]; i++) {
        struct shown_region shown = scene_region(scene, kind, i);
        svg_cells(out, scene_cells(scene, kind, i), fill_of(&shown, panel, layout.has_detail));
    }
    fputs("</g>\n", out);
    if (layout.has_detail)
        svg_grid_lines(out, rows, columns);
    fputs("</g>\n", out);
    if (layout.cell >= 12)
        write_labels(out, scene, panel, layout.cell);
    fputs("</g>\n", out);
}

static void write_patterns(FILE *out)
{
    fprintf(out,
            "<defs>\n<pattern id=\"open\" width=\".25\" height=\".25\" "
            "patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">"
            "<rect width=\".25\" height=\".25\" fill=\"#FFFFFF\"/>"
            "<rect width=\".07\" height=\".25\" fill=\"%s\" fill-opacity=\".7\"/></pattern>\n"
            "<pattern id=\"unused\" width=\".25\" height=\".25\" patternUnits=\"userSpaceOnUse\">"
            "<rect width=\".25\" height=\".25\" fill=\"#C9CDD4\"/>"
            "<circle cx=\".125\" cy=\".125\" r=\".05\" fill=\"%s\"/></pattern>\n</defs>\n",
            palette[OPEN_COLOUR].svg, palette[UNUSED_COLOUR].svg);
}

static void write_legend(FILE *out, double top, bool has_detail)
{
    static const struct {
        struct shown_region sample;
        int left;
        const char *text;
    } entries[] = {
        {{.fate = PLACED}, 0, "a piece and its hole"},
        {{.fate = USED_UP, .colour = OPEN_COLOUR}, 190, "open hole"},
        {{.fate = UNUSED, .colour = UNUSED_COLOUR}, 315, "unused piece"},
    };
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        fprintf(out,
                "<g transform=\"translate(%d %.0f)\"><rect transform=\"scale(18)\" width=\"1\" "
                "height=\"1\" fill=\"%s\" stroke=\"" INK "\" stroke-width=\".06\"/>"
                "<text x=\"25\" y=\"14\" font-size=\"13\">%s</text></g>\n",
                MARGIN + entries[i].left, top,
                fill_of(&entries[i].sample, BOARD_FILLED, has_detail), entries[i].text);
}

void write_svg(FILE *out, const struct scene *scene)
{
    size_t rows = MAX(scene->grids[0]->rows, scene->grids[1]->rows);
    size_t side = MAX(rows, MAX(scene->grids[0]->columns, scene->grids[1]->columns));
    size_t whole_pixels = MIN(700 / side, 40);
    struct layout layout = {.cell = whole_pixels > 0 ? (double)whole_pixels : 700 / (double)side,
                            .has_detail = whole_pixels >= 5};

    double lefts[PANELS + 1] = {MARGIN};
    for (int panel = 0; panel < PANELS; panel++) {
        double width = (double)scene->grids[kind_in((enum panel)panel)]->columns * layout.cell;
        lefts[panel + 1] = lefts[panel] + MAX(width, MIN_PANEL) + MARGIN;
    }
    double bottom = MARGIN + TITLE_HEIGHT + (double)rows * layout.cell;
    char title[64];
    snprintf(title, sizeof title, "Pieces fill %" PRIu64 " cells of the board",
             scene->summary.filled);
    svg_start(out, lefts[PANELS], bottom + LEGEND_HEIGHT + MARGIN, title);
    write_patterns(out);
    for (int panel = 0; panel < PANELS; panel++)
        write_panel(out, scene, (enum panel)panel, lefts[panel], layout);
    write_legend(out, bottom + 18, layout.has_detail);
    fputs("</svg>\n", out);
}
