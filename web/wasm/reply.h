/* How C and the page talk: each call takes numbers or a text, and returns a text, mostly JSON. */
#ifndef REPLY_H
#define REPLY_H

#include <stdio.h>

#define EXPORT(name) [[clang::export_name(#name)]]
#define IMPORT(name) [[clang::import_module("page"), clang::import_name(#name)]]

/* Starts the text that a call returns. It lasts until the next is started. */
FILE *reply_start(void);
const char *reply_end(FILE *out);

/* Writes ,"key":"text", or null for no text. */
void reply_member(FILE *out, const char *key, const char *text);

#endif
