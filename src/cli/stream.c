/*
 * Threads take turns to read a batch of cases, solve their batches at the same time, and print them
 * in the order that they were read. A large case is answered before anything more is read: the
 * library's own threads share it, and only one is in memory.
 */
#include "stream.h"

#include "progress.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* Reading is about half of a small case's work, so more threads would only queue for it. */
enum { BATCH_CASES = 256, BATCH_CELLS = 1 << 19, LARGE_CELLS = 1 << 20, MAX_THREADS = 4 };

/* Larger buffers are not kept, or each slot of a batch could end up holding one. */
enum { KEPT_BYTES = 4096 };

/* Each thread has one, and fills it again and again. */
struct batch {
    struct stream *stream;
    pthread_t thread;
    jogak_context *context;
    uint64_t ticket, first_number;
    size_t count, answered;
    struct grid cases[BATCH_CASES][2];
};

struct stream {
    jogak_options rules;
    answer_fn *answer;
    const void *user;
    bool to_terminal;

    pthread_mutex_t reading; /* guards the input and the next three */
    struct input input;
    bool ended;
    uint64_t tickets, cases;

    pthread_mutex_t printing;
    pthread_cond_t turn_passed;
    uint64_t turn;
};

static void answer_batch(struct batch *batch, FILE *out)
{
    const struct stream *stream = batch->stream;
    for (; batch->answered < batch->count; batch->answered++) {
        struct grid *pair = batch->cases[batch->answered];
        stream->answer(stream->user, batch->context, pair, batch->first_number + batch->answered,
                       out);
        for (int i = 0; i < 2; i++)
            if (pair[i].capacity > KEPT_BYTES)
                grid_free(&pair[i]);
    }
}

static void wait_for_turn(const struct batch *batch)
{
    struct stream *stream = batch->stream;
    pthread_mutex_lock(&stream->printing);
    while (stream->turn != batch->ticket)
        pthread_cond_wait(&stream->turn_passed, &stream->printing);
    pthread_mutex_unlock(&stream->printing);
    if (stream->to_terminal) {
        progress_clear();
        progress_start();
    }
}

static void pass_turn(struct stream *stream)
{
    check_output();
    pthread_mutex_lock(&stream->printing);
    stream->turn++;
    pthread_cond_broadcast(&stream->turn_passed);
    pthread_mutex_unlock(&stream->printing);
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
    char *text;
    size_t length;
    FILE *out = must_have(open_memstream(&text, &length));
    answer_batch(batch, out);
    must_fit(!ferror(out) && fclose(out) == 0);
    wait_for_turn(batch);
    fwrite(text, 1, length, stdout);
    free(text);
}

/* Returns the cells in the batch. */
static uint64_t read_batch(struct batch *batch)
{
    struct stream *stream = batch->stream;
    batch->ticket = stream->tickets++;
    batch->first_number = stream->cases;
    batch->count = batch->answered = 0;
    stream->input.user = batch;
    uint64_t cells = 0;
    while (batch->count < BATCH_CASES && cells < BATCH_CELLS && !stream->ended) {
        struct grid *pair = batch->cases[batch->count];
        stream->ended = !reader_next_case(stream->input.reader, pair);
        batch->count += !stream->ended;
        for (int i = 0; i < 2; i++)
            cells += (uint64_t)pair[i].view.rows * pair[i].view.columns;
    }
    if (reader_error(stream->input.reader)->spoils_last_case && batch->count > batch->answered)
        batch->count--;
    stream->cases += batch->count;
    return cells;
}

/* False once the input has ended. */
static bool take_batch(struct batch *batch, bool alone)
{
    struct stream *stream = batch->stream;
    pthread_mutex_lock(&stream->reading);
    if (read_batch(batch) >= 2 * (uint64_t)LARGE_CELLS || alone) {
        wait_for_turn(batch);
        answer_batch(batch, stdout);
    }
    bool more = !stream->ended;
    pthread_mutex_unlock(&stream->reading);
    if (!alone)
        answer_ahead(batch);
    pass_turn(stream);
    return more;
}

static void *take_batches(void *batch)
{
    while (take_batch(batch, false))
        continue;
    return NULL;
}

/* A thread that cannot be started leaves its share to the others. */
static void share_stream(struct batch *batches, unsigned count)
{
    unsigned started = 1;
    for (; started < count; started++) {
        struct batch *batch = &batches[started];
        batch->stream = batches->stream;
        batch->context = new_context(batches->stream->rules);
        if (pthread_create(&batch->thread, NULL, take_batches, batch) != 0)
            break;
    }
    take_batches(batches);
    while (--started > 0)
        pthread_join(batches[started].thread, NULL);
}

uint64_t answer_stream(const char *path, struct read_options reading, jogak_options rules,
                       bool in_parallel, answer_fn *answer, const void *user)
{
    struct stream stream = {
        .rules = rules,
        .answer = answer,
        .user = user,
        .to_terminal = isatty(STDOUT_FILENO),
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .printing = PTHREAD_MUTEX_INITIALIZER,
        .turn_passed = PTHREAD_COND_INITIALIZER,
    };
    input_open(&stream.input, path, reading);
    stream.input.before_waiting = answer_now;

    unsigned count = in_parallel ? MIN(rules.threads, MAX_THREADS) : 1;
    struct batch *batches = new_array(count, sizeof *batches);
    batches->stream = &stream;
    batches->context = new_context(rules);
    bool more = take_batch(batches, true);
    while (more && count == 1)
        more = take_batch(batches, true);
    if (more)
        share_stream(batches, count);

    for (struct batch *batch = batches; batch < batches + count && batch->context; batch++) {
        jogak_destroy(batch->context);
        for (size_t i = 0; i < BATCH_CASES; i++) {
            grid_free(&batch->cases[i][0]);
            grid_free(&batch->cases[i][1]);
        }
    }
    free(batches);
    input_close(&stream.input);
    return stream.cases;
}
