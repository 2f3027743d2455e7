/* Results as JSON, for a terminal, and as a picture. */
#ifndef SHOW_H
#define SHOW_H

#include "../base/base.h"

struct terminal {
    FILE *out;
    int width;
    bool colour;
};

/* Standard output, as wide as its window or $COLUMNS. */
struct terminal standard_terminal(void);

/* This takes a context whose latest job was jogak_match. */
void write_placements_json(FILE *out, const jogak_context *context, const jogak_summary *summary);

/* Each writer of a census needs the drawings of the shapes that its test passes. */
struct pool;
struct pooled_shape;
bool json_draws(const struct pooled_shape *shape);
void write_shapes_json(FILE *out, const struct pool *pool);
bool table_draws(const struct pooled_shape *shape);
void write_shapes_table(const struct terminal *terminal, const struct pool *pool);

/* Such as "4 regions, 3 distinct shapes". The caller frees it. */
char *describe_pool(const struct pool *pool);

struct scene;
void write_explanation(const struct terminal *terminal, const struct scene *scene);

#endif
