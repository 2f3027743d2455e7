/* Results as JSON and for a terminal. Writers that return bool give false if memory ran out. */
#ifndef SHOW_H
#define SHOW_H

#include "../common.h"

#include <stdio.h>

struct terminal {
    FILE *out;
    int width;
    bool colour;
};

/* This takes a context whose latest job was jogak_match. */
void write_placements_json(FILE *out, const jogak_context *context, const jogak_summary *summary);

/* Each writer of a census needs the drawings of the shapes that its test passes. */
struct pool;
struct pooled_shape;
bool json_draws(const struct pooled_shape *shape);
bool write_shapes_json(FILE *out, const struct pool *pool);
bool table_draws(const struct pooled_shape *shape);
void write_shapes_table(const struct terminal *terminal, const struct pool *pool);

struct scene;
bool write_explanation(const struct terminal *terminal, const struct scene *scene);

#endif
