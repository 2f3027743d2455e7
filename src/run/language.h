/*
 * How a solution in one language is built, run and shown. Each folder in languages/ has one of
 * these in language.c, with its driver and a sample that is known to be right. The build finds them
 * all.
 *
 * Commands are shell scripts. They get users' text only in variables, where it stays text:
 *
 *     SOLUTION    the user's file
 *     OUT         a scratch folder, which has a copy of each language's folder
 *     COPY        the user's file as OUT/submitted, with the language's usual extension
 *     MEGABYTES   the memory limit
 *     WANTS_LINE  1 if a crash should be traced to its line, and otherwise 0
 */
#ifndef LANGUAGE_H
#define LANGUAGE_H

#include "../contest/formats.h"
#include "../judge/judge.h"

enum { MAX_EXTENSIONS = 6, MAX_SIGNS = 16 };

struct language {
    const char *title;
    const char *extensions[MAX_EXTENSIONS]; /* the first is the usual one */
    struct format format;                   /* its name is the folder's */
    const char *call;                       /* on the format's grids; @ is their size */
    const char *needs;

    const char *build; /* a failure is a compile error, if the sample builds */
    struct {
        const char *build, *run; /* a manner without `run` is not offered */
    } ways[MANNERS];
    bool serves;    /* one process takes case after case, each from fresh state */
    unsigned slack; /* MB beyond the limit, for a runtime that enforces it on its own heap */

    const char *signature;          /* that its adapter calls, if it has one */
    const char *starved[MAX_SIGNS]; /* what its runtime prints as it dies for lack of memory */
    const char *lacking[MAX_SIGNS]; /* and where it lacks something that the contest's has */
};

/* The last is null. */
extern const struct language *const languages[];

/* Runs SOLUTION as a shell command. */
extern const struct language any_command;

/* Null for an extension that is not known. */
const struct language *language_of(const char *path);

/* Writes a call that runs a case which has been written in the language's format. */
void write_call(FILE *out, const struct language *language, size_t side);

#endif
