#include "cli.h"
#include "files.h"
#include "progress.h"
#include "terminal.h"

#include "../show/gallery.h"
#include "../show/show.h"

#include <string.h>

static const char help[] =
    "Usage: jogak shapes [OPTION]... [FILE]...\n"
    "List each distinct shape with its count, most frequent first.\n"
    "Each FILE holds one grid, and several are pooled into one census.\n"
    "Input is any form that 'jogak solve' reads; '-' or no FILE is standard input.\n"
    "\n"
    "  --of 0|1             take the regions of 0, or of 1 (default)\n"
    "  --min-cells N        leave out the regions of fewer than N cells\n"
    "  --regions            also list where each copy lies, and how it is turned\n"
    "  --json               print the census as JSON, with a key for each shape\n"
    "  --image FILE.svg     also draw the shapes as a picture\n" RULE_HELP;

enum { OF = FIRST_OWN_OPTION, MIN_CELLS, REGIONS, JSON, IMAGE };

struct request {
    jogak_options rules;
    struct read_options reading;
    jogak_kind kind;
    uint64_t min_cells;
    bool regions, json;
    const char *image;
};

static struct request read_request(int argc, char **argv)
{
    static const struct option options[] = {
        {"of", required_argument, nullptr, OF},
        {"min-cells", required_argument, nullptr, MIN_CELLS},
        {"regions", no_argument, nullptr, REGIONS},
        {"json", no_argument, nullptr, JSON},
        {"image", required_argument, nullptr, IMAGE},
        RULE_OPTIONS,
        COMMON_OPTIONS,
    };
    static const char *const values[] = {[JOGAK_HOLES] = "0", [JOGAK_PIECES] = "1"};
    struct request request = {.rules = default_rules(), .kind = JOGAK_PIECES};
    for (int code; (code = next_option(argc, argv, options, help)) != -1;) {
        request.reading.value_is_chosen |= code == OF;
        if (code == OF)
            request.kind = (jogak_kind)named_value("--of", values, COUNT_OF(values));
        else if (code == MIN_CELLS)
            request.min_cells = whole_value("--min-cells", 0, JOGAK_MAX_CELLS);
        else if (code == REGIONS)
            request.regions = true;
        else if (code == JSON)
            request.json = true;
        else if (code == IMAGE)
            request.image = image_value();
        else
            take_rule_option(code, &request.rules, &request.reading);
    }
    return request;
}

static struct pool new_pool(const struct request *request, char *const *paths, uint32_t path_count)
{
    static const char *const standard_input[] = {"-"};
    uint32_t dashes = 0;
    for (uint32_t i = 0; i < path_count; i++)
        dashes += strcmp(paths[i], "-") == 0;
    if (dashes > 1)
        die(EXIT_BAD_INPUT, "standard input can be only one of the files");

    struct pool pool = {
        .files = path_count ? (const char *const *)paths : standard_input,
        .file_count = MAX(path_count, 1),
        .min_cells = request->min_cells,
        .has_keys = request->json || path_count > 1,
        .lists_copies = request->regions,
    };
    if (!request->image)
        pool.draws = request->json ? json_draws : table_draws;
    return pool;
}

/* Only one grid is in memory at a time. */
static void fill_pool(struct pool *pool, const struct request *request)
{
    jogak_context *context = new_context(request->rules);
    for (uint32_t file = 0; file < pool->file_count; file++) {
        struct grid grid = {};
        read_only_grid(pool->files[file], request->reading, NO_ROLE, &grid);
        must(pool_add(pool, file, context, &grid.view, request->kind));
        grid_free(&grid);
    }
    jogak_destroy(context);
    pool_sort(pool);
}

int shapes_command(int argc, char **argv)
{
    struct request request = read_request(argc, argv);
    struct pool pool = new_pool(&request, argv + optind, (uint32_t)(argc - optind));
    fill_pool(&pool, &request);
    progress_clear();

    /* The picture comes first, since a reader such as `head` may end the command. */
    if (request.image) {
        struct output output;
        output_open(&output, request.image);
        must_fit(write_gallery(output.file, describe_pool(&pool).text, &pool));
        output_close(&output);
    }
    struct terminal terminal = standard_terminal();
    if (request.json)
        must_fit(write_shapes_json(stdout, &pool));
    else
        write_shapes_table(&terminal, &pool);
    pool_free(&pool);
    return EXIT_DONE;
}
