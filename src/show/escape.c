#include "escape.h"

#include "../common.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

/* The bytes in the next character, or 0 if it cannot be printed. The user's locale has no say. */
static size_t read_printable(const char *text, size_t length, wchar_t *character)
{
    *character = (uint8_t)*text;
    if (*text >= ' ' && *text <= '~')
        return 1;
    static thread_local locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t previous = uselocale(utf8);
    size_t size = mbrtowc(character, text, length, &(mbstate_t){});
    bool printable = size <= length && size > 0 && iswprint((wint_t)*character);
    uselocale(previous);
    return printable ? size : 0;
}

/* These make a terminal show the text around them in another order. */
static bool sets_direction(wchar_t character)
{
    return character == 0x061C || character == 0x200E || character == 0x200F ||
           (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static size_t printable_length(const char *text, size_t length)
{
    wchar_t character;
    size_t size = read_printable(text, length, &character);
    return size > 1 && sets_direction(character) ? 0 : size;
}

void put_safely(FILE *out, const char *text, size_t length, bool multiline)
{
    for (size_t i = 0, size; i < length; i += MAX(size, 1)) {
        bool is_layout = text[i] == '\t' || (multiline && text[i] == '\n');
        size = is_layout ? 1 : printable_length(text + i, length - i);
        if (size > 0)
            fwrite(text + i, 1, size, out);
        else
            fprintf(out, "\\x%02X", (uint8_t)text[i]);
    }
}

void put_json_string(FILE *out, const char *text)
{
    fputc('"', out);
    for (size_t i = 0, size, length = strlen(text); i < length; i += MAX(size, 1)) {
        uint8_t byte = (uint8_t)text[i];
        wchar_t character;
        size = read_printable(text + i, length - i, &character);
        if (byte == '"' || byte == '\\')
            fputc('\\', out);
        if (size > 1 && sets_direction(character))
            fprintf(out, "\\u%04X", (unsigned)character);
        else if (size > 0)
            fwrite(text + i, 1, size, out);
        else
            fprintf(out, "\\u%04X", byte < 0x80 ? byte : 0xFFFDU);
    }
    fputc('"', out);
}

void put_shell_word(FILE *out, const char *word)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    size_t length = strlen(word);
    const char *quote = length > 0 && strspn(word, plain) == length ? "" : "'";
    fputs(quote, out);
    for (size_t i = 0, size; i < length; i += MAX(size, 1)) {
        size = printable_length(word + i, length - i);
        if (word[i] == '\'')
            fputs("'\\''", out);
        else if (size > 0)
            fwrite(word + i, 1, size, out);
        else
            fprintf(out, "'$'\\%03o''", (uint8_t)word[i]);
    }
    fputs(quote, out);
}
