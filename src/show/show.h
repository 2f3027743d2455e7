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

/* These take a context whose latest job was jogak_match, or for shapes jogak_census. */
void write_placements_json(FILE *out, const jogak_context *context, const jogak_summary *summary);
void write_shapes_json(FILE *out, jogak_context *context, const jogak_summary *summary);
void write_shapes_table(const struct terminal *terminal, jogak_context *context,
                        const jogak_summary *summary);

struct scene;
void write_explanation(const struct terminal *terminal, const struct scene *scene);

#endif
