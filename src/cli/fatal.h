/* Messages, and the calls that end the command when they fail. Only a front end may do that. */
#ifndef FATAL_H
#define FATAL_H

#include "../common.h"
#include "../show/escape.h"

#include <stdio.h>

enum exit_code { EXIT_DONE, EXIT_FAULT_FOUND, EXIT_BAD_INPUT, EXIT_MACHINE };

/* One line on standard error, after whatever is waiting on standard output. */
PRINTF_LIKE(1) void say(const char *format, ...);
[[noreturn]] PRINTF_LIKE(2) void die(enum exit_code code, const char *format, ...);

/* These end the command if memory has run out, or a call to the library has failed. */
void *must_have(void *memory);
void *new_array(size_t count, size_t size);
PRINTF_LIKE(1) char *new_text(const char *format, ...);
jogak_context *new_context(jogak_options options);
void must(jogak_status status);
void must_fit(bool had_memory);

/* Ends the command if standard output has failed: quietly, if nobody reads it any more. */
void check_output(void);

#endif
