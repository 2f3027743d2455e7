#include "blocks.h"
#include "cli.h"
#include "progress.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

int next_option(int argc, char **argv, const struct option *options, const char *help)
{
    int code = getopt_long(argc, argv, ":hV", options, nullptr);
    if (code == ':')
        die(EXIT_BAD_INPUT, "%s needs a value", argv[optind - 1]);
    if (code == '?' && isgraph(optopt & 0xFF) && optopt < CONNECTIVITY)
        die(EXIT_BAD_INPUT, "-%c is not an option here; see --help", optopt);
    if (code == '?')
        die(EXIT_BAD_INPUT, "%s is not an option here; see --help", argv[optind - 1]);
    if (code != 'h' && code != 'V')
        return code;

    if (code == 'h')
        fputs(help, stdout);
    else
        printf("jogak %s\n", jogak_version());
    fflush(stdout);
    check_output();
    exit(EXIT_DONE);
}

uint64_t whole_value(const char *option, uint64_t least, uint64_t most)
{
    char *end;
    errno = 0;
    uint64_t value = strtoull(optarg, &end, 10);
    if (!isdigit((uint8_t)*optarg) || *end || errno || value < least || value > most)
        die(EXIT_BAD_INPUT, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
            option, least, most, optarg);
    return value;
}

char *list_choices(const char *const *names, size_t count)
{
    char *list = new_text("%s", names[0]);
    for (size_t i = 1; i < count; i++) {
        char *longer = new_text("%s%s%s", list, i + 1 < count ? ", " : " or ", names[i]);
        free(list);
        list = longer;
    }
    return list;
}

int named_value(const char *option, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(optarg, names[i]) == 0)
            return (int)i;
    die(EXIT_BAD_INPUT, "%s takes %s, not '%s'", option, list_choices(names, count), optarg);
}

/* This also saves the input when the picture's name is forgotten: --image case.json */
const char *image_value(void)
{
    const char *extension = strrchr(optarg, '.');
    if (extension ? strcasecmp(extension, ".svg") != 0 : strncmp(optarg, "/dev/", 5) != 0)
        die(EXIT_BAD_INPUT, "--image writes SVG, so '%s' must end in .svg", optarg);
    return optarg;
}

static void show_progress(void *, double done)
{
    progress_show("finding regions: %.0f%%", 100 * done);
}

jogak_options default_rules(void)
{
    cpu_set_t usable;
    int processors = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
    const char *baseline = getenv("JOGAK_BASELINE");
    return (jogak_options){
        .threads = (unsigned)MIN(processors, JOGAK_MAX_THREADS),
        .baseline_only = baseline && *baseline,
        .resize = resize_block,
        .progress = show_progress,
    };
}

static struct ones take_background(void)
{
    const char *colour = !strcasecmp(optarg, "black")   ? "#000000"
                         : !strcasecmp(optarg, "white") ? "#ffffff"
                                                        : optarg;
    colour += *colour == '#';
    if (strlen(colour) != 6 || strspn(colour, "0123456789abcdefABCDEF") != 6)
        die(EXIT_BAD_INPUT, "--background takes black, white or '#rrggbb', not '%s'", optarg);
    unsigned long value = strtoul(colour, nullptr, 16);
    return (struct ones){ALL_BUT_BACKGROUND,
                         {(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value}};
}

static void take_ones(int code, struct ones *ones)
{
    static const char *const pixels[] = {"dark", "light", "opaque"};
    if (ones->rule != ONES_BY_CONTENT && (ones->rule == ALL_BUT_BACKGROUND) != (code == BACKGROUND))
        die(EXIT_BAD_INPUT, "--ones and --background cannot be used together");
    if (code == BACKGROUND)
        *ones = take_background();
    else
        ones->rule = (enum ones_rule)(DARK_ONES + named_value("--ones", pixels, COUNT_OF(pixels)));
}

void take_rule_option(int code, jogak_options *rules, struct read_options *reading)
{
    static const char *const connectivities[] = {"4", "8"};
    static const char *const symmetries[] = {[JOGAK_SYMMETRY_ROTATE] = "rotate",
                                             [JOGAK_SYMMETRY_NONE] = "none",
                                             [JOGAK_SYMMETRY_FLIP] = "flip"};
    if (code == CONNECTIVITY)
        rules->connectivity = named_value("--connectivity", connectivities, 2) ? 8 : 4;
    else if (code == SYMMETRY)
        rules->symmetry = (jogak_symmetry)named_value("--symmetry", symmetries, 3);
    else if (code == ONES || code == BACKGROUND)
        take_ones(code, &reading->ones);
    else
        rules->threads = (unsigned)whole_value("--threads", 1, JOGAK_MAX_THREADS);
}
