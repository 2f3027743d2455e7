/*
 * A record (see read.h) means the same wherever it stands among records. So the file is cut into
 * chunks of whole lines, and each thread reads and answers its own. A chunk's answers are printed
 * only if its lines are all records, as are all before it and the one after it. The first chunk
 * that falls short ends this, and the ordinary reader goes on from its start.
 */
#include "records.h"

#include "turns.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* No cut is made in a longer line, so a chunk holds no large case. */
enum { CHUNK_BYTES = 1 << 20, LONGEST_LINE = CHUNK_BYTES / 2, NO_LINE = -1 };

struct records {
    const struct answerer *answerer;
    struct input *input;
    off_t start;
    _Atomic uint64_t tickets;
    struct turns turns;
    atomic_bool stopped;
};

/* Each thread has one. Its reader sees the thread's chunks as one text. */
struct share {
    struct records *records;
    off_t next, end; /* what the reader has yet to be given of this chunk */
    struct reader *reader;
    jogak_context *context;
    struct grid pair[2];
};

/* Where the line that has this byte ends, after its line feed. */
static off_t end_of_line(int file, off_t from)
{
    char bytes[4096];
    ssize_t count;
    for (off_t at = from;
         at < from + LONGEST_LINE && (count = pread(file, bytes, sizeof bytes, at)) > 0;
         at += count) {
        const char *feed = memchr(bytes, '\n', (size_t)count);
        if (feed)
            return at + (feed - bytes) + 1;
    }
    return NO_LINE;
}

static off_t chunk_start(const struct records *records, uint64_t ticket)
{
    return ticket == 0
               ? records->start
               : end_of_line(records->input->file, records->start + (off_t)ticket * CHUNK_BYTES);
}

static ptrdiff_t read_chunk(void *user, void *buffer, size_t size)
{
    struct share *share = user;
    const ssize_t count = pread(share->records->input->file, buffer,
                                MIN(size, (size_t)(share->end - share->next)), share->next);
    share->next += MAX(count, 0);
    return count;
}

/* What a chunk has, or all zeros if it falls short. */
struct extent {
    uint64_t bytes, lines;
};

static struct extent answer_chunk(struct share *share, uint64_t ticket, FILE *out)
{
    const struct records *records = share->records;
    const off_t start = chunk_start(records, ticket);
    const off_t end = chunk_start(records, ticket + 1);
    if (start == NO_LINE || end == NO_LINE ||
        (share->end = end_of_line(records->input->file, end)) == NO_LINE)
        return (struct extent){};
    share->next = start;

    struct extent extent = {};
    for (uint64_t bytes; (bytes = reader_next_record(share->reader, share->pair)) > 0;
         extent.bytes += bytes, extent.lines++) {
        if (extent.bytes == (uint64_t)(end - start))
            return extent;
        records->answerer->answer(records->answerer->user, share->context, share->pair, out);
    }
    return (struct extent){};
}

static void take_chunk(struct share *share)
{
    struct records *records = share->records;
    const uint64_t ticket = records->tickets++;
    struct held_output held;
    hold_output(&held);
    const struct extent extent = answer_chunk(share, ticket, held.file);
    turns_wait(&records->turns, ticket);
    if (extent.lines == 0)
        records->stopped = true;
    release_output(&held, !records->stopped);
    if (!records->stopped)
        input_skip(records->input, extent.bytes, extent.lines);
    turns_pass(&records->turns);
}

static void *take_chunks(void *shared)
{
    struct records *records = shared;
    struct share share = {.records = records, .context = new_context(records->answerer->rules)};
    share.reader = must_have(reader_new(read_chunk, &share, records->answerer->reading));
    while (!records->stopped)
        take_chunk(&share);
    reader_free(share.reader);
    jogak_destroy(share.context);
    grid_free(&share.pair[0]);
    grid_free(&share.pair[1]);
    return nullptr;
}

void answer_records(struct input *input, const struct answerer *answerer)
{
    struct records records = {answerer, input, lseek(input->file, 0, SEEK_CUR),
                              .turns = FIRST_TURN};
    struct stat status;
    char first;
    if (fstat(input->file, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size - records.start <= CHUNK_BYTES ||
        pread(input->file, &first, 1, records.start) != 1 || first != '{' ||
        end_of_line(input->file, records.start) == NO_LINE)
        return;
    const off_t chunks = (status.st_size - records.start) / CHUNK_BYTES;
    run_on_threads((unsigned)MIN(answerer->rules.threads, chunks), take_chunks, &records);
}
