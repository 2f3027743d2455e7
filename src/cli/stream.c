/*
 * Threads take turns to read a batch of cases, solve their batches at the same time, and print them
 * in the order that they were read. A large case is answered before anything more is read: the
 * library's own threads share it, and only one is in memory. Any other case that ends a batch waits
 * for the next, since the text after it may yet put it in doubt.
 */
#include "stream.h"

#include "records.h"
#include "turns.h"

#include <stdlib.h>

/* Reading is about half of a small case's work, so more threads would only queue for it. */
enum { BATCH_CASES = 256, BATCH_CELLS = 1 << 19, LARGE_CELLS = 1 << 21, MAX_THREADS = 4 };

/* Larger buffers are not kept, or each slot of a batch could end up holding one. */
enum { KEPT_BYTES = 4096 };

/* Each thread has one, and fills it again and again. */
struct batch {
    struct stream *stream;
    jogak_context *context;
    uint64_t ticket;
    size_t count, answered;
    struct grid cases[BATCH_CASES][2];
};

struct stream {
    const struct answerer *answerer;
    struct turns turns;

    pthread_mutex_t reading; /* guards the rest */
    struct input input;
    bool ended;
    uint64_t tickets;
    bool has_carried;
    struct grid carried[2];
};

static void answer_batch(struct batch *batch, FILE *out)
{
    const struct answerer *answerer = batch->stream->answerer;
    for (; batch->answered < batch->count; batch->answered++) {
        struct grid *pair = batch->cases[batch->answered];
        answerer->answer(answerer->user, batch->context, pair, out);
        for (int i = 0; i < 2; i++)
            if (pair[i].capacity > KEPT_BYTES)
                grid_free(&pair[i]);
    }
}

static void wait_for_turn(const struct batch *batch)
{
    turns_wait(&batch->stream->turns, batch->ticket);
}

static void answer_now(void *user)
{
    wait_for_turn(user);
    answer_batch(user, stdout);
    fflush(stdout);
    check_output();
}

static void answer_ahead(struct batch *batch)
{
    struct held_output held;
    hold_output(&held);
    answer_batch(batch, held.file);
    wait_for_turn(batch);
    release_output(&held, true);
}

static void swap_cases(struct grid a[2], struct grid b[2])
{
    for (int i = 0; i < 2; i++) {
        const struct grid grid = a[i];
        a[i] = b[i];
        b[i] = grid;
    }
}

static uint64_t cells_in(const struct grid pair[2])
{
    return (uint64_t)pair[0].view.rows * pair[0].view.columns +
           (uint64_t)pair[1].view.rows * pair[1].view.columns;
}

/* Returns whether it ends with a large case. */
static bool read_batch(struct batch *batch)
{
    struct stream *stream = batch->stream;
    batch->ticket = stream->tickets++;
    batch->count = batch->answered = 0;
    stream->input.user = batch;
    if (stream->has_carried)
        swap_cases(batch->cases[batch->count++], stream->carried);
    stream->has_carried = false;

    for (uint64_t cells = 0; !stream->ended;) {
        struct grid *pair = batch->cases[batch->count];
        stream->ended = !reader_next_case(stream->input.reader, pair);
        if (stream->ended)
            break;
        cells += cells_in(pair);
        if (batch->count > 0 && cells_in(pair) < LARGE_CELLS &&
            (batch->count + 1 == BATCH_CASES || cells >= BATCH_CELLS)) {
            swap_cases(pair, stream->carried);
            stream->has_carried = true;
            return false;
        }
        batch->count++;
        if (cells_in(pair) >= LARGE_CELLS)
            return true;
    }
    if (reader_error(stream->input.reader)->spoils_last_case && batch->count > batch->answered)
        batch->count--;
    return false;
}

/* False once the input has ended. */
static bool take_batch(struct batch *batch, bool alone)
{
    struct stream *stream = batch->stream;
    pthread_mutex_lock(&stream->reading);
    if (read_batch(batch) || alone) {
        wait_for_turn(batch);
        answer_batch(batch, stdout);
    }
    bool more = !stream->ended;
    pthread_mutex_unlock(&stream->reading);
    if (!alone)
        answer_ahead(batch);
    turns_pass(&stream->turns);
    return more;
}

static struct batch *batch_new(struct stream *stream)
{
    struct batch *batch = new_array(1, sizeof *batch);
    batch->stream = stream;
    batch->context = new_context(stream->answerer->rules);
    return batch;
}

static void batch_free(struct batch *batch)
{
    jogak_destroy(batch->context);
    for (size_t i = 0; i < BATCH_CASES; i++) {
        grid_free(&batch->cases[i][0]);
        grid_free(&batch->cases[i][1]);
    }
    free(batch);
}

static void *take_batches(void *stream)
{
    struct batch *batch = batch_new(stream);
    while (take_batch(batch, false))
        continue;
    batch_free(batch);
    return nullptr;
}

void answer_stream(const char *path, const struct answerer *answerer)
{
    struct stream stream = {answerer, FIRST_TURN, .reading = PTHREAD_MUTEX_INITIALIZER};
    input_open(&stream.input, path, answerer->reading);
    stream.input.before_waiting = answer_now;
    if (answerer->calls == FREELY)
        answer_records(&stream.input, answerer);

    /* Most inputs have one batch, and need no threads. */
    const unsigned threads =
        answerer->calls == IN_ORDER ? 1 : MIN(answerer->rules.threads, MAX_THREADS);
    struct batch *batch = batch_new(&stream);
    while (take_batch(batch, true) && threads == 1)
        continue;
    batch_free(batch);
    if (!stream.ended)
        run_on_threads(threads, take_batches, &stream);
    grid_free(&stream.carried[0]);
    grid_free(&stream.carried[1]);
    input_close(&stream.input);
}
