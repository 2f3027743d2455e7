/* Making what a toolchain printed fit for the solution's author. */
#ifndef MESSAGES_H
#define MESSAGES_H

#include <stddef.h>

/* Replaces each `old` in a text that has room for `size` bytes, as far as that goes. */
void replace_all(char *text, size_t size, const char *old, const char *new);

/* Keeps the first line of a sanitizer's report, and those that name the file. */
void trim_sanitizer_report(char *text, const char *file);

/* Copies a text, without its middle if it is too long. */
void abridge(char *to, size_t size, const char *text);

#endif
