/* How a solution in each language is built and run. */
#ifndef LANGUAGES_H
#define LANGUAGES_H

#include "formats.h"

enum { MAX_WORDS = 16 };

/* In a command's words, "%s" stands for the solution, "%d" for the workspace, and "%m" for the
 * memory limit in MB. No shell sees them. */
typedef const char *recipe[MAX_WORDS];

struct language {
    const char *extensions; /* each between spaces */
    enum format format;
    recipe compile, link, run;
    bool serves;           /* one process takes case after case, and says when it is ready */
    unsigned slack;        /* MB beyond the limit, for a runtime that enforces it on its own heap */
    const char *signature; /* that its adapter calls, if it has one */
    const char *starved;   /* what its runtime prints as it dies for lack of memory */
};

/* Runs "%s" as a shell command. */
extern const struct language any_command;

/* Null for an extension that is not known. */
const struct language *language_of(const char *path);

/* The files in drivers/, which the build turns into arrays. The last has no name. */
struct driver_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
};

extern const struct driver_file driver_files[];

#endif
