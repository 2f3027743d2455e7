/* The commands, and the options that they share. */
#ifndef CLI_H
#define CLI_H

#include "fatal.h"

#include "../read/read.h"

#include <getopt.h>

/* Each takes the arguments from its own name on, and returns the exit code. */
int solve_command(int argc, char **argv);
int shapes_command(int argc, char **argv);
int gen_command(int argc, char **argv);
int check_command(int argc, char **argv);

/* Options' codes lie above all characters. A command's own start at FIRST_OWN_OPTION. */
enum { CONNECTIVITY = 256, SYMMETRY, THREADS, ONES, BACKGROUND, FIRST_OWN_OPTION };

// clang-format off
#define COMMON_OPTIONS {"help", no_argument, nullptr, 'h'}, {"version", no_argument, nullptr, 'V'}, {}
#define RULE_OPTIONS                                                                               \
    {"connectivity", required_argument, nullptr, CONNECTIVITY},                                       \
    {"symmetry", required_argument, nullptr, SYMMETRY},                                               \
    {"threads", required_argument, nullptr, THREADS},                                                 \
    {"ones", required_argument, nullptr, ONES},                                                       \
    {"background", required_argument, nullptr, BACKGROUND}
// clang-format on

#define RULE_HELP                                                                                  \
    "  --connectivity 4|8   cells join along sides (4, default) or at corners too\n"               \
    "  --symmetry MOVES     none, rotate (default), or flip: turns and mirror images\n"            \
    "  --threads N          use at most N threads (default: what pays)\n"                          \
    "  --ones PIXELS        in a PNG, 1 is dark, light or opaque (default: by content)\n"          \
    "  --background COLOUR  in a PNG, 0 is black, white or #rrggbb, and all else is 1\n"

/* The next option's code, or -1. Deals with --help, --version and mistakes itself. */
int next_option(int argc, char **argv, const struct option *options, const char *help);

jogak_options default_rules(void);
void take_rule_option(int code, jogak_options *rules, struct read_options *reading);

/* "a, b or c". The caller frees it. */
char *list_choices(const char *const *names, size_t count);

/* These read the latest option's value, and end the command if it is not allowed. */
uint64_t whole_value(const char *option, uint64_t least, uint64_t most);
int named_value(const char *option, const char *const *names, size_t count);
const char *image_value(void);

#endif
