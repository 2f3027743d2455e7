#include "language.h"

#include <string.h>

const struct language any_command = {
    .title = "the command",
    .ways = {[AS_SUBMITTED] = {.run = "exec /bin/sh -c \"$SOLUTION\""}},
};

const struct language *language_of(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (const struct language *const *language = languages; extension && *language; language++)
        for (size_t i = 0; i < MAX_EXTENSIONS && (*language)->extensions[i]; i++)
            if (strcmp(extension, (*language)->extensions[i]) == 0)
                return *language;
    return nullptr;
}

void write_call(FILE *out, const struct language *language, size_t side)
{
    for (const char *at = language->call; at && *at; at++) {
        if (*at == '@')
            fprintf(out, "%zu", side);
        else
            fputc(*at, out);
    }
}
