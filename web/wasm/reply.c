#include "reply.h"

#include "show/escape.h"

#include <locale.h>
#include <stdlib.h>

static char *reply;
static size_t reply_length;

/* escape.c asks for this with uselocale, which wasi-libc ignores. */
[[gnu::constructor]] static void use_utf8(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
}

FILE *reply_start(void)
{
    free(reply);
    FILE *out = open_memstream(&reply, &reply_length);
    /* The page catches the trap, and says that memory ran out. */
    if (!out)
        abort();
    return out;
}

const char *reply_end(FILE *out)
{
    if (ferror(out) || fclose(out) != 0)
        abort();
    return reply;
}

void reply_member(FILE *out, const char *key, const char *text)
{
    fprintf(out, ",\"%s\":", key);
    if (text)
        put_json_string(out, text);
    else
        fputs("null", out);
}
