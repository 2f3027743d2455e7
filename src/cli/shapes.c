#include "cli.h"
#include "files.h"

#include "../base/progress.h"
#include "../show/show.h"

static const char help[] =
    "Usage: jogak shapes [OPTION]... [FILE]\n"
    "List each distinct shape in one grid with its count, most frequent first.\n"
    "Input is any form that 'jogak solve' reads; '-' or no FILE is standard input.\n"
    "\n"
    "  --of 0|1             take the regions of 0, or of 1 (default)\n"
    "  --json               print the census as JSON\n" RULE_HELP;

enum { OF = FIRST_OWN_OPTION, JSON };

int shapes_command(int argc, char **argv)
{
    static const struct option options[] = {
        {"of", required_argument, NULL, OF},
        {"json", no_argument, NULL, JSON},
        RULE_OPTIONS,
        COMMON_OPTIONS,
    };
    static const char *const values[] = {[JOGAK_HOLES] = "0", [JOGAK_PIECES] = "1"};
    jogak_options rules = default_rules();
    jogak_kind kind = JOGAK_PIECES;
    struct read_options reading = {0};
    bool json = false;
    for (int code; (code = next_option(argc, argv, options, help)) != -1;) {
        reading.value_is_chosen |= code == OF;
        if (code == OF)
            kind = (jogak_kind)named_value("--of", values, COUNT_OF(values));
        else if (code == JSON)
            json = true;
        else
            take_rule_option(code, &rules, &reading);
    }
    if (argc - optind > 1)
        die(EXIT_BAD_INPUT, "shapes takes one file");

    struct grid grid = {0};
    read_only_grid(optind < argc ? argv[optind] : "-", reading, NO_ROLE, &grid);
    jogak_context *context = new_context(rules);
    jogak_summary summary;
    must(jogak_census(context, &grid.view, kind, &summary));
    grid_free(&grid);

    progress_clear();
    struct terminal terminal = standard_terminal();
    if (json)
        write_shapes_json(stdout, context, &summary);
    else
        write_shapes_table(&terminal, context, &summary);
    jogak_destroy(context);
    return EXIT_DONE;
}
