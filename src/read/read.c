/* Choosing between text and images, by the first bytes. */
#include "read.h"

#include "image/images.h"
#include "text/text.h"

#include <ctype.h>
#include <stdlib.h>

struct reader {
    struct read_options options;
    struct source *source;
    struct text *text;
    enum { UNKNOWN_FORM, TEXT, IMAGES } form;
    struct row row;
};

struct reader *reader_new(read_fn *read, void *user, struct read_options options)
{
    struct reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return nullptr;
    reader->options = options;
    reader->source = source_new(read, user, options.resize);
    reader->text = text_new(reader->source);
    if (reader->source && reader->text)
        return reader;
    reader_free(reader);
    return nullptr;
}

void reader_free(struct reader *reader)
{
    if (reader) {
        free(reader->source);
        free(reader->text);
    }
    free(reader);
}

const struct read_error *reader_error(const struct reader *reader)
{
    return &reader->source->error;
}

const struct passed_lines *reader_passed_lines(const struct reader *reader)
{
    return &reader->source->passed;
}

static const char *other_format(struct source *source)
{
    static const struct {
        const char *magic, *advice;
    } formats[] = {
        {"\xFF\xFE", "UTF-16 text; save it as UTF-8"},
        {"\xFE\xFF", "UTF-16 text; save it as UTF-8"},
        {"\xFF\xD8\xFF", "a JPEG image; convert it to PNG or PBM"},
        {"GIF8", "a GIF image; convert it to PNG or PBM"},
        {"II*", "a TIFF image; convert it to PNG or PBM"},
        {"PK\3\4", "a workbook or a zip archive; save the sheet as CSV"},
        {"\x1F\x8B", "compressed with gzip; unpack it first"},
        {"\x93NUMPY", "a NumPy array file; write it with numpy.savetxt"},
        {"{\\rtf", "rich text; save it as plain text"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (source_match(source, 0, formats[i].magic))
            return formats[i].advice;
    /* Text may start with these letters, but has no zero bytes. */
    if (source_match(source, 0, "BM") && peek(source, 17) == '\0')
        return "a BMP image; convert it to PNG or PBM";
    if (source_match(source, 0, "MM") && peek(source, 2) == '\0')
        return "a TIFF image; convert it to PNG or PBM";
    if (source_match(source, 0, "RIFF") && source_match(source, 8, "WEBP"))
        return "a WebP image; convert it to PNG or PBM";
    if (peek(source, 0) == 'P' && peek(source, 1) >= '2' && peek(source, 1) <= '7' &&
        isspace(peek(source, 2)))
        return "a grey or colour Netpbm image; convert it to PNG or PBM";
    return nullptr;
}

static bool is_text(struct reader *reader)
{
    struct source *source = reader->source;
    if (reader->form != UNKNOWN_FORM)
        return reader->form == TEXT;
    /* A byte order mark takes no column. */
    size_t mark = source_match(source, 0, "\uFEFF");
    source->at += mark;
    source->column_offset += mark;
    reader->form = starts_pbm(source) || starts_png(source) ? IMAGES : TEXT;
    const char *format = reader->form == TEXT ? other_format(source) : nullptr;
    if (format)
        fail(source, (struct spot){}, "this is %s", format);
    return reader->form == TEXT;
}

static bool has_more(struct source *source)
{
    while (isspace(peek(source, 0)))
        skip(source, 1);
    return peek(source, 0) != END;
}

static bool read_image(struct reader *reader, enum role role, struct grid *grid)
{
    struct source *source = reader->source;
    if (starts_pbm(source))
        return read_pbm(source, &reader->row, role, grid);
    if (starts_png(source))
        return read_png(source, reader->options.ones,
                        role != BOARD && !reader->options.value_is_chosen, grid);
    return fail(source, (struct spot){},
                "the bytes after an image are not another PNG or PBM image; remove them");
}

bool reader_next_case(struct reader *reader, struct grid pair[2])
{
    struct source *source = reader->source;
    if (is_text(reader))
        return text_next_case(reader->text, pair);
    if (!has_more(source) || !read_image(reader, BOARD, &pair[0]))
        return false;
    return has_more(source) ? read_image(reader, TABLE, &pair[1])
                            : fail(source, pair[0].start, "one grid found, the table is missing");
}

uint64_t reader_next_record(struct reader *reader, struct grid pair[2])
{
    const uint64_t start = source_offset(reader->source);
    return text_next_record(reader->text, pair) ? source_offset(reader->source) - start : 0;
}

void reader_skip_lines(struct reader *reader, uint64_t lines)
{
    reader->source->line += lines;
}

bool reader_only_grid(struct reader *reader, enum role role, struct grid *grid)
{
    struct source *source = reader->source;
    if (is_text(reader))
        return text_only_grid(reader->text, role, grid);
    if (read_image(reader, role, grid) && has_more(source) && read_image(reader, BOARD, grid))
        fail(source, grid->start, "a second grid starts here, where only one is expected");
    return !failed(source);
}
