/* Text from files, names and solutions stays text wherever it is written. */
#ifndef ESCAPE_H
#define ESCAPE_H

#include <stdio.h>

/* Control codes and broken UTF-8 are written as \xNN. Tabs stay, and line ends if `multiline`. */
void put_safely(FILE *out, const char *text, size_t length, bool multiline);
void put_json_string(FILE *out, const char *text);
void put_shell_word(FILE *out, const char *word);

#endif
