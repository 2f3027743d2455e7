#include "fatal.h"

#include "progress.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

[[gnu::format(printf, 1, 0)]] static void say_list(const char *format, va_list arguments)
{
    char message[8192];
    vsnprintf(message, sizeof message, format, arguments);
    progress_clear();
    fflush(stdout);
    fputs("jogak: ", stderr);
    put_safely(stderr, message, strlen(message), false);
    fputc('\n', stderr);
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say_list(format, arguments);
    va_end(arguments);
}

void die(enum exit_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say_list(format, arguments);
    va_end(arguments);
    exit((int)code);
}

void *must_have(void *memory)
{
    must_fit(memory != nullptr);
    return memory;
}

void *new_array(size_t count, size_t size)
{
    return must_have(calloc(MAX(count, 1), size));
}

char *new_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return must_have(length < 0 ? nullptr : text);
}

void must_fit(bool had_memory)
{
    must(had_memory ? JOGAK_OK : JOGAK_NO_MEMORY);
}

jogak_context *new_context(jogak_options options)
{
    jogak_context *context;
    must(jogak_create(&options, &context));
    return context;
}

void must(jogak_status status)
{
    if (status != JOGAK_OK)
        die(status == JOGAK_TOO_LARGE ? EXIT_BAD_INPUT : EXIT_MACHINE, "%s",
            jogak_status_text(status));
}

void check_output(void)
{
    if (!ferror(stdout))
        return;
    if (errno == EPIPE)
        exit(EXIT_DONE);
    die(EXIT_MACHINE, "cannot write the output: %s", strerror(errno));
}
