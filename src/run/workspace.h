/* A scratch folder that holds the languages' files. These set errno when they fail. */
#ifndef WORKSPACE_H
#define WORKSPACE_H

#include <stddef.h>

/* The files in languages/, which the build turns into arrays. The last has no name. */
extern const struct language_file {
    const char *folder, *name;
    const unsigned char *bytes;
    size_t size;
} language_files[];

/* $TMPDIR, or /tmp. */
const char *temporary_folder(void);

/* Null if it cannot be made. */
char *workspace_open(void);
void workspace_close(char *folder);

/* Returns the number of lines, or -1. */
int copy_file(const char *from, const char *to);

#endif
