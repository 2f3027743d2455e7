/*
 * Reads texts that each end in a zero byte, and prints a line for each: its grids, and any error.
 * Every second text arrives whole, and the others a few bytes at a time.
 * It links the text reader alone, as a browser does.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <text/text.h>

struct input {
    size_t step; /* the most bytes to hand over at once, as a pipe may do */
    bool ended;
};

static ptrdiff_t read_text(void *user, void *buffer, size_t size)
{
    struct input *input = user;
    size_t count = 0;
    for (int byte; count < size && count < input->step && !input->ended;) {
        byte = getchar();
        input->ended = byte <= 0;
        if (!input->ended)
            ((char *)buffer)[count++] = (char)byte;
    }
    return (ptrdiff_t)count;
}

static void print_grid(const struct grid *grid)
{
    for (size_t row = 0; row < grid->view.rows; row++) {
        for (size_t x = 0; x < grid->view.columns; x++)
            putchar('0' + (grid->bits[row * grid->view.stride + x / 8] >> x % 8 & 1));
        putchar(row + 1 < grid->view.rows ? '/' : ' ');
    }
}

int main(void)
{
    struct grid pair[2] = {};
    for (size_t number = 0; ungetc(getchar(), stdin) != EOF; number++) {
        struct input input = {.step = number % 2 ? SIZE_MAX : 1 + number % 23};
        struct source *source = source_new(read_text, &input, nullptr);
        struct text *text = text_new(source);
        if (!source || !text)
            abort();
        while (text_next_case(text, pair)) {
            print_grid(&pair[0]);
            print_grid(&pair[1]);
        }
        if (failed(source))
            printf("error: %" PRIu64 ":%" PRIu64 ": %s", source->error.spot.line,
                   source->error.spot.column, source->error.message);
        putchar('\0');
        for (char rest; read_text(&input, &rest, 1) > 0;)
            continue;
        free(text);
        free(source);
    }
    grid_free(&pair[0]);
    grid_free(&pair[1]);
    return 0;
}
