/* Unpacking the results of a job, as they are asked for. */
#include "context.h"

#include "form.h"
#include "geometry.h"

static const struct region *region_at(const jogak_context *context, jogak_kind kind, uint64_t index)
{
    if (!context || (unsigned)kind > JOGAK_PIECES || index >= context->regions[kind].count)
        return nullptr;
    return &context->regions[kind].items[index];
}

static const struct region *first_of_shape(const jogak_context *context, uint64_t index)
{
    return context && index < context->shapes.count ? &context->shapes.items[index] : nullptr;
}

static jogak_box box_of(const struct shape *shape, uint64_t place)
{
    bool sideways = transposes(place_orientation(place));
    return (jogak_box){
        .top = place_first(place).row,
        .left = place_left(place),
        .height = sideways ? (uint32_t)shape->width : shape->height,
        .width = sideways ? shape->height : (uint32_t)shape->width,
    };
}

static bool can_get(uint64_t first, size_t count, size_t total, const void *results)
{
    return first <= total && count <= total - first && (results || count == 0);
}

jogak_status jogak_get_regions(const jogak_context *context, jogak_kind kind, uint64_t first,
                               size_t count, jogak_region *regions)
{
    if (!context || (unsigned)kind > JOGAK_PIECES ||
        !can_get(first, count, context->regions[kind].count, regions))
        return JOGAK_BAD_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        const struct region *region = &context->regions[kind].items[first + i];
        const struct shape *shape = context_shape(context, region->shape);
        regions[i] = (jogak_region){
            .first = place_first(region->place),
            .box = box_of(shape, region->place),
            .cells = shape->cells,
            .shape = shape->index,
            .partner = region->partner == NO_PARTNER ? JOGAK_UNMATCHED : region->partner,
        };
    }
    return JOGAK_OK;
}

jogak_status jogak_get_region(const jogak_context *context, jogak_kind kind, uint64_t index,
                              jogak_region *region)
{
    return jogak_get_regions(context, kind, index, 1, region);
}

jogak_status jogak_get_shapes(const jogak_context *context, uint64_t first, size_t count,
                              jogak_shape *shapes)
{
    if (!context || !can_get(first, count, context->shapes.count, shapes))
        return JOGAK_BAD_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        const struct region *region = &context->shapes.items[first + i];
        const struct shape *shape = context_shape(context, region->shape);
        shapes[i] = (jogak_shape){
            .first = place_first(region->place),
            .box = box_of(shape, region->place),
            .cells = shape->cells,
            .holes = shape->count[JOGAK_HOLES],
            .pieces = shape->count[JOGAK_PIECES],
        };
    }
    return JOGAK_OK;
}

jogak_status jogak_get_shape(const jogak_context *context, uint64_t index, jogak_shape *shape)
{
    return jogak_get_shapes(context, index, 1, shape);
}

/* A piece reaches its hole by way of the canonical form, where any of its symmetries may act. */
static unsigned best_move(const struct shape *shape, unsigned piece_orientation,
                          uint64_t hole_place)
{
    unsigned to_hole = orientation_inverse(place_orientation(hole_place));
    unsigned best = ORIENTATIONS;
    for (unsigned rest = shape->symmetries; rest; rest &= rest - 1) {
        unsigned symmetry = lowest_bit(rest);
        unsigned to_form = orientation_compose(piece_orientation, symmetry);
        unsigned move = orientation_compose(to_form, to_hole);
        best = MIN(best, move);
    }
    return best;
}

static jogak_placement placement_in(const jogak_context *context, uint32_t hole_index)
{
    const struct region *hole = &context->regions[JOGAK_HOLES].items[hole_index];
    const struct region *piece = &context->regions[JOGAK_PIECES].items[hole->partner];
    const struct shape *shape = context_shape(context, hole->shape);
    unsigned move = best_move(shape, place_orientation(piece->place), hole->place);
    return (jogak_placement){
        .hole = hole_index,
        .piece = hole->partner,
        .hole_first = place_first(hole->place),
        .piece_first = place_first(piece->place),
        .cells = shape->cells,
        .turns = (int)(move & TURNS),
        .flipped = move & FLIPPED,
    };
}

jogak_status jogak_get_placements(const jogak_context *context, uint64_t first, size_t count,
                                  jogak_placement *placements)
{
    if (!context || !can_get(first, count, context->filled_holes.count, placements))
        return JOGAK_BAD_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        placements[i] = placement_in(context, context->filled_holes.items[first + i]);
    return JOGAK_OK;
}

jogak_status jogak_get_placement(const jogak_context *context, uint64_t index,
                                 jogak_placement *placement)
{
    return jogak_get_placements(context, index, 1, placement);
}

/* A pose is the orientation that leads to the canonical form, which is the same in every job. */
jogak_status jogak_get_shape_pose(const jogak_context *context, uint64_t index, jogak_pose *pose)
{
    const struct region *first = first_of_shape(context, index);
    if (!first || !pose)
        return JOGAK_BAD_ARGUMENT;
    *pose = (jogak_pose)place_orientation(first->place);
    return JOGAK_OK;
}

jogak_status jogak_get_region_turn(const jogak_context *context, jogak_kind kind, uint64_t index,
                                   jogak_pose from, int *turns, bool *flipped)
{
    const struct region *region = region_at(context, kind, index);
    if (!region || from >= context->rules.orientations || !turns || !flipped)
        return JOGAK_BAD_ARGUMENT;
    unsigned move = best_move(context_shape(context, region->shape), from, region->place);
    *turns = (int)(move & TURNS);
    *flipped = move & FLIPPED;
    return JOGAK_OK;
}

/* A shape's key and cells are often asked for together. */
static bool load_corners(jogak_context *context, uint32_t shape)
{
    if (context->corners_shape == shape)
        return true;
    const bool is_loaded = jogak_form_to_corners(&context->allocator, context_shape(context, shape),
                                                 &context->corners);
    context->corners_shape = is_loaded ? shape : NO_SHAPE;
    return is_loaded;
}

/* A region's cells are not stored: they are its shape's, turned back and moved to its place. */
static jogak_status get_cells(jogak_context *context, const struct region *region,
                              jogak_cells *cells)
{
    if (!region || !cells)
        return JOGAK_BAD_ARGUMENT;
    const struct allocator *allocator = &context->allocator;
    const struct shape *shape = context_shape(context, region->shape);
    struct corners *corners = &context->corners;
    unsigned back = orientation_inverse(place_orientation(region->place));
    if (!load_corners(context, region->shape) ||
        !RESERVE(allocator, corners->spare, corners->list.count) ||
        !jogak_corners_turn(allocator, corners, back, corners->spare.items) ||
        !jogak_corners_to_spans(allocator, corners->spare.items, corners->list.count,
                                box_of(shape, region->place), &context->spans))
        return JOGAK_NO_MEMORY;
    *cells = (jogak_cells){context->spans.items, context->spans.count};
    return JOGAK_OK;
}

jogak_status jogak_get_region_cells(jogak_context *context, jogak_kind kind, uint64_t index,
                                    jogak_cells *cells)
{
    return get_cells(context, region_at(context, kind, index), cells);
}

jogak_status jogak_get_shape_cells(jogak_context *context, uint64_t index, jogak_cells *cells)
{
    return get_cells(context, first_of_shape(context, index), cells);
}

jogak_status jogak_get_shape_key(jogak_context *context, uint64_t index, const char **key)
{
    const struct region *first = first_of_shape(context, index);
    if (!first || !key)
        return JOGAK_BAD_ARGUMENT;
    const struct allocator *allocator = &context->allocator;
    struct corners *corners = &context->corners;
    if (!load_corners(context, first->shape) ||
        !jogak_keys_write(allocator, &context->keys, corners, context->rules.orientations))
        return JOGAK_NO_MEMORY;
    *key = context->keys.text.items;
    return JOGAK_OK;
}

jogak_status jogak_read_key(jogak_context *context, const char *key, jogak_cells *cells)
{
    if (!context || !key || !cells)
        return JOGAK_BAD_ARGUMENT;
    jogak_status status = jogak_keys_read(&context->allocator, &context->keys, key);
    if (status == JOGAK_OK)
        *cells = (jogak_cells){context->keys.spans.items, context->keys.spans.count};
    return status;
}
