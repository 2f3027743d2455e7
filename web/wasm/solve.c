/* Reading a text, and describing one of its cases. That case is kept, for `picture` and `print`. */
#include "reply.h"

#include "read/text/text.h"
#include "run/language.h"
#include "show/scene.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DRAWN_SIDE = 100, MAX_SHAPES = 120, MAX_SHAPE_SIDE = 24 };

EXPORT(text_room) char *page_text_room(size_t size);
EXPORT(solve) const char *page_solve(size_t wanted);
EXPORT(picture) const char *page_picture(void);
EXPORT(print) const char *page_print(size_t index);

static struct {
    char *bytes;
    size_t size, used;
} input;
static struct grid pair[2];
static struct scene *scene;

char *page_text_room(size_t size)
{
    free(input.bytes);
    input.size = size;
    return input.bytes = malloc(size + 1);
}

static ptrdiff_t read_input(void *, void *buffer, size_t size)
{
    size = MIN(size, input.size - input.used);
    memcpy(buffer, input.bytes + input.used, size);
    input.used += size;
    return (ptrdiff_t)size;
}

/* Keeps case number `wanted`, or the last if there are fewer, and returns how many there are. */
static size_t read_cases(struct source *source, size_t wanted)
{
    struct text *text = text_new(source);
    struct grid read[2] = {};
    size_t count = 0;
    if (!text)
        abort();
    for (input.used = 0; text_next_case(text, read); count++) {
        for (int i = 0; i < 2 && count <= wanted; i++) {
            struct grid spare = pair[i];
            pair[i] = read[i];
            read[i] = spare;
        }
    }
    grid_free(&read[0]);
    grid_free(&read[1]);
    free(text);
    return count;
}

static bool is_drawn(void)
{
    return MAX(MAX(pair[0].view.rows, pair[0].view.columns),
               MAX(pair[1].view.rows, pair[1].view.columns)) <= MAX_DRAWN_SIDE;
}

static void put_cells(FILE *out, jogak_cells cells)
{
    const char *comma = "";
    fputc('[', out);
    for (const jogak_span *span = cells.spans; span < cells.spans + cells.span_count; span++)
        for (uint32_t x = 0; x < span->length; x++, comma = ",")
            fprintf(out, "%s[%u,%u]", comma, span->row, span->column + x);
    fputc(']', out);
}

static void put_regions(FILE *out, jogak_kind kind)
{
    fputc('[', out);
    for (uint64_t i = 0; i < scene->counts[kind]; i++) {
        const struct shown_region shown = scene_region(scene, kind, i);
        jogak_placement placement = {};
        if (shown.fate == PLACED)
            jogak_get_placement(scene->context, scene->ranks[kind][i], &placement);
        fprintf(out, "%s{\"partner\":%lld,\"turns\":%d", i ? "," : "",
                (long long)shown.region.partner, placement.turns);
        reply_member(out, "label", shown.label);
        reply_member(out, "colour", palette[shown.colour].svg);
        reply_member(out, "reason",
                     shown.fate > UNUSED ? scene_reason(scene, shown.fate) : nullptr);
        fprintf(out, ",\"isDark\":%s,\"cells\":", palette[shown.colour].is_dark ? "true" : "false");
        put_cells(out, scene_cells(scene, kind, i));
        fputc('}', out);
    }
    fputc(']', out);
}

static void put_census(FILE *out)
{
    struct ranked_shape *shapes = scene_rank_shapes(scene);
    if (!shapes)
        abort();
    fputs(",\"census\":[", out);
    for (uint64_t i = 0; i < MIN(scene->summary.shapes, MAX_SHAPES); i++) {
        const jogak_shape *shape = &shapes[i].shape;
        jogak_cells cells = {};
        if (MAX(shape->box.height, shape->box.width) <= MAX_SHAPE_SIDE)
            jogak_get_shape_cells(scene->context, shapes[i].index, &cells);
        fprintf(out,
                "%s{\"holes\":%" PRIu64 ",\"pieces\":%" PRIu64 ",\"size\":%" PRIu64 ",\"cells\":",
                i ? "," : "", shape->holes, shape->pieces, shape->cells);
        put_cells(out, cells);
        fputc('}', out);
    }
    fputc(']', out);
    free(shapes);
}

static void put_scene(FILE *out)
{
    const jogak_summary *summary = &scene->summary;
    fprintf(out,
            ",\"filled\":%" PRIu64 ",\"shapes\":%" PRIu64 ",\"counts\":[%" PRIu64 ",%" PRIu64
            "],\"sizes\":[[%zu,%zu],[%zu,%zu]]",
            summary->filled, summary->shapes, summary->holes, summary->pieces, pair[0].view.rows,
            pair[0].view.columns, pair[1].view.rows, pair[1].view.columns);
    reply_member(out, "breach", scene->breach);
    put_census(out);
    for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES && is_drawn(); kind++) {
        fputs(kind == JOGAK_HOLES ? ",\"regions\":[" : ",", out);
        put_regions(out, kind);
    }
    fputs(is_drawn() ? "]" : "", out);
}

const char *page_solve(size_t wanted)
{
    struct source *source = source_new(read_input, nullptr, nullptr);
    if (!source)
        abort();
    scene_free(scene);
    scene = nullptr;
    const size_t count = read_cases(source, wanted);
    FILE *out = reply_start();
    fprintf(out, "{\"cases\":%zu,\"passedLines\":[", count);
    for (size_t i = 0; i < source->passed.count; i++)
        fprintf(out, "%s[%" PRIu64 ",%" PRIu64 "]", i ? "," : "", source->passed.ranges[i].first,
                source->passed.ranges[i].last);
    fputc(']', out);
    if (failed(source)) {
        fprintf(out, ",\"line\":%" PRIu64 ",\"column\":%" PRIu64, source->error.spot.line,
                source->error.spot.column);
        reply_member(out, "error", source->error.message);
    } else if ((scene = scene_new((jogak_options){}, &pair[0].view, &pair[1].view))) {
        put_scene(out);
    } else {
        abort();
    }
    free(source);
    fputc('}', out);
    return reply_end(out);
}

const char *page_picture(void)
{
    FILE *out = reply_start();
    if (scene && !svg_obstacle(scene))
        write_svg(out, scene);
    return reply_end(out);
}

/* As code that runs it, or in the contest's form if there is no such language. */
const char *page_print(size_t index)
{
    const struct language *language = nullptr;
    for (size_t i = 0; languages[i]; i++)
        language = i == index ? languages[i] : language;
    FILE *out = reply_start();
    if (scene)
        write_case(out, &pair[0].view, &pair[1].view, scene->summary.filled,
                   language ? &language->format : &contest_format);
    if (scene && language)
        write_call(out, language, pair[0].view.rows);
    return reply_end(out);
}
