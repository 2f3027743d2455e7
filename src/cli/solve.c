#include "cli.h"
#include "progress.h"
#include "stream.h"
#include "terminal.h"

#include "../show/scene.h"
#include "../show/show.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char help[] =
    "Usage: jogak solve [OPTION]... [FILE]\n"
    "   or: jogak solve [OPTION]... BOARD TABLE\n"
    "Print, for each case, how many cells of the board its pieces can fill.\n"
    "Holes are regions of 0 on the board, and pieces are regions of 1 on the table.\n"
    "Input is JSON, pasted code, rows of cells, CSV, PBM or PNG; '-' or no FILE\n"
    "is standard input.\n"
    "\n"
    "  --explain            draw the case and walk through the steps\n"
    "  --json               print which piece goes where, and how it is turned\n"
    "  --image FILE.svg     also draw the first case as a picture\n" RULE_HELP;

enum { EXPLAIN = FIRST_OWN_OPTION, JSON, IMAGE };

struct request {
    jogak_options rules;
    struct read_options reading;
    bool explain, json;
    const char *image;
    _Atomic uint64_t cases; /* so far, if they are explained or drawn */
};

static void save_image(const char *path, const struct scene *scene)
{
    const char *limit = svg_obstacle(scene);
    if (limit)
        die(EXIT_BAD_INPUT,
            "this case is too large to draw: the limit is %s; use --explain or --json", limit);
    struct output output;
    output_open(&output, path);
    write_svg(output.file, scene);
    if (*scene->lacks_memory) {
        errno = ENOMEM;
        output_abandon(&output);
    }
    output_close(&output);
}

static void answer(void *user, jogak_context *context, const struct grid pair[2], FILE *out)
{
    struct request *request = user;
    const uint64_t number = request->explain || request->image ? request->cases++ : 0;
    const jogak_grid *board = &pair[0].view;
    const jogak_grid *table = &pair[1].view;
    bool draws = request->image && number == 0;
    struct scene *scene =
        draws || request->explain ? must_have(scene_new(request->rules, board, table)) : nullptr;

    jogak_summary summary;
    if (scene)
        summary = scene->summary;
    else if (request->json)
        must(jogak_match(context, board, table, &summary));
    else
        must(jogak_solve(context, board, table, &summary.filled));
    if (board->rows * board->columns + table->rows * table->columns > UINT16_MAX)
        progress_clear();

    if (request->explain) {
        struct terminal terminal = standard_terminal();
        if (number > 0)
            fprintf(out, "\n==== Case %" PRIu64 " ====\n\n", number + 1);
        must_fit(write_explanation(&terminal, scene));
    } else if (request->json) {
        write_placements_json(out, scene ? scene->context : context, &summary);
    } else {
        fprintf(out, "%" PRIu64 "\n", summary.filled);
    }
    if (scene && draws)
        save_image(request->image, scene);
    scene_free(scene);
}

static void answer_two_files(struct request *request, char *const paths[2])
{
    if (strcmp(paths[0], "-") == 0 && strcmp(paths[1], "-") == 0)
        die(EXIT_BAD_INPUT, "standard input can be only one of BOARD and TABLE");
    struct grid pair[2] = {};
    read_pair(paths, request->reading, request->rules.threads > 1, pair);

    jogak_context *context = new_context(request->rules);
    answer(request, context, pair, stdout);
    jogak_destroy(context);
    grid_free(&pair[0]);
    grid_free(&pair[1]);
}

int solve_command(int argc, char **argv)
{
    static const struct option options[] = {
        {"explain", no_argument, nullptr, EXPLAIN},
        {"json", no_argument, nullptr, JSON},
        {"image", required_argument, nullptr, IMAGE},
        RULE_OPTIONS,
        COMMON_OPTIONS,
    };
    struct request request = {.rules = default_rules()};
    for (int code; (code = next_option(argc, argv, options, help)) != -1;) {
        if (code == EXPLAIN)
            request.explain = true;
        else if (code == JSON)
            request.json = true;
        else if (code == IMAGE)
            request.image = image_value();
        else
            take_rule_option(code, &request.rules, &request.reading);
    }
    if (request.explain && request.json)
        die(EXIT_BAD_INPUT, "--explain and --json cannot be used together");

    int files = argc - optind;
    if (files > 2)
        die(EXIT_BAD_INPUT, "solve takes one file of cases, or a board's and a table's");
    if (files == 2) {
        answer_two_files(&request, argv + optind);
        return EXIT_DONE;
    }
    answer_stream(files ? argv[optind] : "-",
                  &(struct answerer){request.rules, request.reading, answer, &request,
                                     request.explain ? IN_ORDER
                                     : request.image ? FIRST_ALONE
                                                     : FREELY});
    if (request.image && request.cases > 1)
        say("%s shows the first of the %" PRIu64 " cases", request.image, (uint64_t)request.cases);
    return EXIT_DONE;
}
