#include "blanks.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MAX_TAG = 2048, MAX_TAG_NAME = 8 };

static const char *const odd_spaces[] = {
    "\u00A0", "\u2002", "\u2003", "\u2007", "\u2009", "\u200B", "\u200E",
    "\u202F", "\u2018", "\u2019", "\u201C", "\u201D", "\u2060", "\u3000",
    "\uFEFF", "&nbsp;", "&#160;", "&#xa0;", "&#xA0;", "&#32;",  "&ensp;",
    "&emsp;", "&quot;", "&#34;",  "&#39;",  "&#x27;", "&lt;",   "&gt;",
};
static const char *const odd_line_ends[] = {"\xC2\x85", "\u2028", "\u2029", "\\r\\n", "\\n"};
static const char *const line_tags[] = {"br", "/p", "/div", "/tr", "/li", "/pre"};

#define MATCH_ANY(source, ahead, texts)                                                            \
    match_any(source, ahead, texts, sizeof(texts) / sizeof *(texts))

static size_t match_any(struct source *source, size_t ahead, const char *const *texts, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count && length == 0; i++)
        length = source_match(source, ahead, texts[i]);
    return length;
}

/* Brackets outside quotes show that this is code, such as `i<n; a[i]>0`, and no tag. */
static enum blank find_tag(struct source *source, size_t ahead, size_t *length)
{
    char name[MAX_TAG_NAME + 1] = "";
    size_t end = peek(source, ahead + 1) == '/' ? 2 : 1;
    if (!isalpha(peek(source, ahead + end)))
        return NOT_BLANK;
    while (end <= MAX_TAG_NAME && isalnum(peek(source, ahead + end)))
        end++;
    if (failed(source))
        return NOT_BLANK;
    memcpy(name, source->at + ahead + 1, end - 1);

    bool quoted = false;
    for (int byte; (byte = peek(source, ahead + end)) != '>'; end++) {
        quoted ^= byte == '"';
        if (byte < ' ' || byte == '<' || end == MAX_TAG || (!quoted && strchr("[]{}(),", byte)))
            return NOT_BLANK;
    }
    /* A tag that ends a line, just before a real line end, does not make an empty one. */
    *length = end + 1;
    for (size_t i = 0; i < sizeof line_tags / sizeof *line_tags; i++)
        if (strcasecmp(name, line_tags[i]) == 0)
            return strchr("\r\n", peek(source, ahead + *length)) ? SPACE : LINE_END;
    return SPACE;
}

/* Coloured output that was saved from a terminal. */
static enum blank find_colour_code(struct source *source, size_t ahead, size_t *length)
{
    size_t end = source_match(source, ahead, "\033[");
    while (end > 0 && end < MAX_TAG &&
           (isdigit(peek(source, ahead + end)) || peek(source, ahead + end) == ';'))
        end++;
    *length = end + 1;
    return peek(source, ahead + end) == 'm' ? SPACE : NOT_BLANK;
}

enum blank find_blank(struct source *source, size_t ahead, size_t *length)
{
    *length = 1;
    int byte = peek(source, ahead);
    switch (byte) {
    case ' ':
    case '\f':
    case '\v':
    case 0x1A: /* ends old DOS files */
        return SPACE;
    case '\t':
        return TAB;
    case '\n':
        return LINE_END;
    case '\r':
        /* CR CR LF is what CRLF becomes when it is written in text mode on Windows. */
        *length += source_match(source, ahead + 1, "\n") + source_match(source, ahead + 1, "\r\n");
        return LINE_END;
    case '\033':
        return find_colour_code(source, ahead, length);
    case '<':
        return find_tag(source, ahead, length);
    default:
        if (byte != '&' && byte != '\\' && byte < 0xC0)
            return NOT_BLANK;
        *length = MATCH_ANY(source, ahead, odd_line_ends);
        if (*length > 0)
            return LINE_END;
        *length = MATCH_ANY(source, ahead, odd_spaces);
        return *length > 0 ? SPACE : NOT_BLANK;
    }
}

enum blank skip_blank(struct source *source)
{
    size_t length;
    enum blank blank = find_blank(source, 0, &length);
    if (blank == NOT_BLANK || failed(source))
        return NOT_BLANK;
    bool is_real_line_end = *source->at == '\n' || *source->at == '\r';
    skip(source, length);
    if (is_real_line_end)
        source_new_line(source);
    return blank;
}

enum blank skip_any(struct source *source)
{
    enum blank blank = skip_blank(source);
    if (blank == NOT_BLANK)
        skip(source, 1);
    return blank;
}
