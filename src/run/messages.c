#include "messages.h"

#include <stdio.h>
#include <string.h>

void replace_all(char *text, size_t size, const char *old, const char *new)
{
    const size_t old_length = strlen(old), new_length = strlen(new);
    for (char *at = text; (at = strstr(at, old)) && strlen(text) - old_length + new_length < size;
         at += new_length) {
        memmove(at + new_length, at + old_length, strlen(at + old_length) + 1);
        for (size_t i = 0; i < new_length; i++)
            at[i] = new[i];
    }
}

void trim_sanitizer_report(char *text, const char *file)
{
    char *kept = text;
    bool in_report = false;
    for (char *line = text, *next; *line; line = next) {
        size_t length = strcspn(line, "\n");
        next = line + length + (line[length] != '\0');
        line[length] = '\0';
        char *headline = strstr(line, "ERROR: AddressSanitizer");
        char *address = headline ? strstr(headline, " on ") : nullptr;
        if (address)
            *address = '\0';
        in_report |= strncmp(line, "=====", 5) == 0 || strstr(line, "DEADLYSIGNAL") ||
                     strncmp(line, "    at ", 7) == 0;
        if (in_report && length == 0)
            break;
        if (headline ? !strstr(headline, "ABRT") : !in_report || strstr(line, file)) {
            length = strlen(headline ? headline : line);
            memmove(kept, headline ? headline : line, length);
            kept += length;
            if (kept < next)
                *kept++ = '\n';
        }
    }
    *kept = '\0';
}

void abridge(char *to, size_t size, const char *text)
{
    static const char gap[] = "\n[...]\n";
    const size_t length = strlen(text);
    const size_t half = (size - sizeof gap) / 2;
    if (length < size)
        snprintf(to, size, "%s", text);
    else
        snprintf(to, size, "%.*s%s%s", (int)half, text, gap, text + length - half);
}
