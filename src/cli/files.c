#include "files.h"

#include "blocks.h"
#include "progress.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGE_FILE = 64 * 1024 };

static const char *name_of(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

static void count_read(struct input *input, uint64_t bytes)
{
    input->bytes_read += bytes;
    progress_show("reading: %" PRIu64 " MB", input->bytes_read / 1000000);
}

static ptrdiff_t read_input(void *user, void *buffer, size_t size)
{
    struct input *input = user;
    struct pollfd readable = {input->file, POLLIN, 0};
    if (poll(&readable, 1, 0) == 0) {
        if (input->before_waiting)
            input->before_waiting(input->user);
        poll(&readable, 1, -1);
    }
    ssize_t count = read(input->file, buffer, size);
    if (input->is_terminal)
        progress_start();
    count_read(input, (uint64_t)MAX(count, 0));
    return count;
}

void input_open(struct input *input, const char *path, struct read_options options)
{
    int file = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        die(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    *input = (struct input){.name = path, .file = file, .is_terminal = isatty(file)};
    options.resize = resize_block;
    input->reader = must_have(reader_new(read_input, input, options));
    if (input->is_terminal)
        say("paste your input, then press Enter and Ctrl-D");
}

void input_skip(struct input *input, uint64_t bytes, uint64_t lines)
{
    if (lseek(input->file, (off_t)bytes, SEEK_CUR) < 0)
        refuse_input(input->name, (struct spot){}, strerror(errno));
    reader_skip_lines(input->reader, lines);
    count_read(input, bytes);
}

void refuse_input(const char *path, struct spot spot, const char *cause)
{
    if (spot.line == 0)
        die(EXIT_BAD_INPUT, "%s: %s", name_of(path), cause);
    die(EXIT_BAD_INPUT, "%s:%" PRIu64 ":%" PRIu64 ": %s", name_of(path), spot.line, spot.column,
        cause);
}

static void report_passed_lines(const char *path, const struct passed_lines *passed)
{
    if (passed->count == 0)
        return;
    char lines[COUNT_OF(passed->ranges) * 48];
    int used = 0;
    for (size_t i = 0; i < passed->count; i++) {
        used += sprintf(lines + used, "%s%" PRIu64, i ? ", " : "", passed->ranges[i].first);
        if (passed->ranges[i].last > passed->ranges[i].first)
            used += sprintf(lines + used, "-%" PRIu64, passed->ranges[i].last);
    }
    say("%s: passed over a grid in a comment, on line%s %s%s", name_of(path),
        strpbrk(lines, ",-") ? "s" : "", lines, passed->has_more ? " and later ones" : "");
}

void input_close(struct input *input)
{
    report_passed_lines(input->name, reader_passed_lines(input->reader));
    const struct read_error *error = reader_error(input->reader);
    if (error->kind == READ_NO_MEMORY)
        die(EXIT_MACHINE, "%s: %s", name_of(input->name), error->message);
    if (error->kind != READ_OK)
        refuse_input(input->name, error->spot, error->message);
    reader_free(input->reader);
    if (input->file != STDIN_FILENO)
        close(input->file);
}

void read_only_grid(const char *path, struct read_options options, enum role role,
                    struct grid *grid)
{
    struct input input;
    input_open(&input, path, options);
    reader_only_grid(input.reader, role, grid);
    input_close(&input);
}

struct table_job {
    struct input input;
    struct grid *table;
};

static void *read_table(void *argument)
{
    struct table_job *job = argument;
    reader_only_grid(job->input.reader, TABLE, job->table);
    return nullptr;
}

static bool is_large_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size > LARGE_FILE;
}

/* The board's error comes first either way. */
static void read_both_at_once(char *const paths[2], struct read_options options,
                              struct grid pair[2])
{
    struct input board;
    struct table_job job = {.table = &pair[1]};
    input_open(&board, paths[0], options);
    input_open(&job.input, paths[1], options);
    pthread_t thread;
    bool has_thread = pthread_create(&thread, nullptr, read_table, &job) == 0;
    reader_only_grid(board.reader, BOARD, &pair[0]);
    if (has_thread)
        pthread_join(thread, nullptr);
    else
        read_table(&job);
    input_close(&board);
    input_close(&job.input);
}

void read_pair(char *const paths[2], struct read_options options, bool in_parallel,
               struct grid pair[2])
{
    if (in_parallel && is_large_file(paths[0]) && is_large_file(paths[1])) {
        read_both_at_once(paths, options, pair);
    } else {
        read_only_grid(paths[0], options, BOARD, &pair[0]);
        read_only_grid(paths[1], options, TABLE, &pair[1]);
    }
    const struct grid *at_fault;
    const char *fault = order_pair(pair, &at_fault);
    if (fault)
        refuse_input(paths[at_fault - pair], at_fault->start, fault);
}

void output_abandon(const struct output *output)
{
    die(EXIT_MACHINE, "cannot write %s: %s", output->name, strerror(errno));
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static const char *_Atomic open_draft;

static void remove_draft(void)
{
    const char *draft = open_draft;
    if (draft)
        unlink(draft);
}

static void remove_draft_and_end(int number)
{
    remove_draft();
    signal(number, SIG_DFL);
    raise(number);
}

/* However the command ends, short of SIGKILL, the draft goes with it. */
static void guard_draft(const char *draft)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    static bool is_guarding;
    open_draft = draft;
    if (is_guarding)
        return;
    is_guarding = true;
    atexit(remove_draft);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], remove_draft_and_end) == SIG_IGN)
            signal(endings[i], SIG_IGN);
}

/* A link is followed, and a device or a pipe is written as it is. */
void output_open(struct output *output, const char *path)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    *output = (struct output){.name = path};
    if (exists && !S_ISREG(old.st_mode)) {
        output->file = fopen(path, "w");
    } else if (!exists || access(path, W_OK) == 0) {
        output->target = must_have(exists ? realpath(path, nullptr) : strdup(path));
        output->draft = new_text("%s.XXXXXX", output->target);
        guard_draft(output->draft);
        int file = mkstemp(output->draft);
        if (file >= 0 && fchmod(file, exists ? old.st_mode & 0777 : new_file_mode()) == 0)
            output->file = fdopen(file, "w");
    }
    if (!output->file)
        output_abandon(output);
}

void output_close(struct output *output)
{
    if (ferror(output->file) || fclose(output->file) != 0 ||
        (output->draft && rename(output->draft, output->target) != 0))
        output_abandon(output);
    open_draft = nullptr;
    free(output->draft);
    free(output->target);
}

void refuse_to_overwrite(const char *path)
{
    struct stat ignored;
    if (lstat(path, &ignored) == 0)
        die(EXIT_BAD_INPUT, "%s already exists, and is never overwritten", path);
}
