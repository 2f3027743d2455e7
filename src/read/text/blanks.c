#include "tokens.h"

enum { MAX_TAG = 2048 };

static const char *const odd_spaces[] = {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009", "\u200B",
                                         "\u200E", "\u202F", "\u2018", "\u2019", "\u201C", "\u201D",
                                         "\u2060", "\u3000", "\uFEFF", "&nbsp;", "&#160;", "&#xa0;",
                                         "&#xA0;", "&#32;",  "&ensp;", "&emsp;", "&quot;", "&#34;",
                                         "&#39;",  "&#x27;", "&lt;",   "&gt;",   nullptr};
static const char *const odd_breaks[] = {"\xC2\x85", "\u2028", "\u2029", "\\r\\n",
                                         "\\n",      "\\\r\n", "\\\n",   nullptr};
static const char html_tags[] =
    "a b blockquote body br code div em font h1 h2 h3 h4 html i li ol p "
    "pre span strong table tbody td th thead tr tt u ul";

static size_t match_any(struct source *source, size_t ahead, const char *const *texts)
{
    size_t length = 0;
    while (*texts && length == 0)
        length = source_match(source, ahead, *texts++);
    return length;
}

/* Other tags, such as <board> and <NA>, say something, and so do those that hold a grid's name. */
static enum blank find_tag(struct source *source, size_t ahead, size_t *length)
{
    char tag[MAX_TAG] = "";
    size_t size = 0;
    for (int byte; (byte = peek(source, ahead + 1 + size)) != '>'; tag[size++] = (char)byte)
        if (byte < ' ' || byte == '<' || byte == '[' || byte == '{' || size + 1 == MAX_TAG)
            return NOT_BLANK;
    *length = size + 2;
    bool closes = *tag == '/';
    bool names_board = role_of(tag) == BOARD;
    for (size = closes; isalnum((uint8_t)tag[size]) || tag[size] == '_';)
        size++;
    tag[size] = '\0';
    if (closes ? size == 1 : names_board || !is_among(tag, html_tags))
        return NOT_BLANK;

    /* A table's cells may each have a line in the source. */
    if (is_among(tag, "/td /th tr")) {
        while (*length < MAX_TAG && isspace(peek(source, ahead + *length)))
            ++*length;
        return closes ? TAB : SPACE;
    }
    /* A tag that ends a line, just before a real line end, does not make an empty one. */
    bool breaks = is_among(tag, "br /p /div /tr /li /pre");
    return breaks && !is_one_of(peek(source, ahead + *length), "\r\n") ? LINE_BREAK : SPACE;
}

/* Coloured output that was saved from a terminal. */
static enum blank find_colour_code(struct source *source, size_t ahead, size_t *length)
{
    size_t end = source_match(source, ahead, "\033[");
    while (end > 0 && end < MAX_TAG && is_one_of(peek(source, ahead + end), "0123456789;"))
        end++;
    *length = end + 1;
    return peek(source, ahead + end) == 'm' ? SPACE : NOT_BLANK;
}

enum blank find_blank(struct source *source, size_t ahead, size_t *length)
{
    *length = 1;
    int byte = peek(source, ahead);
    if (byte > ' ' && byte < 0xC0 && byte != '<' && byte != '&' && byte != '\\')
        return NOT_BLANK;
    /* CR CR LF is what CR LF becomes when it is written in text mode on Windows. */
    if (byte == '\r')
        *length += source_match(source, ahead + 1, "\n") + source_match(source, ahead + 1, "\r\n");
    /* 0x1A ends old DOS files. */
    if (byte == 0x1A || isspace(byte))
        return byte == '\n' || byte == '\r' ? LINE_BREAK : byte == '\t' ? TAB : SPACE;
    if (byte == '\033' || byte == '<')
        return (byte == '<' ? find_tag : find_colour_code)(source, ahead, length);
    /* Markdown escapes brackets. */
    if (byte == '\\' && is_one_of(peek(source, ahead + 1), "[]{}()"))
        return SPACE;
    if ((*length = match_any(source, ahead, odd_breaks)) > 0)
        return LINE_BREAK;
    return (*length = match_any(source, ahead, odd_spaces)) > 0 ? SPACE : NOT_BLANK;
}

enum blank skip_spaces(struct source *source, size_t *length)
{
    enum blank blank;
    while ((blank = find_blank(source, 0, length)) == SPACE || blank == TAB)
        skip(source, *length);
    return blank;
}
