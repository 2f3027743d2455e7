/* Any input must be read safely, and alike whether it arrives whole or a few bytes at a time. */
#include <forms.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void record_grid(FILE *log, const struct grid *grid)
{
    struct bitmap bitmap = bitmap_from_grid(grid);
    if (bitmap.rows == 0 || bitmap.columns == 0)
        abort();
    fprintf(log, "%zu %zu ", bitmap.rows, bitmap.columns);
    for (size_t i = 0; i < bitmap.rows * bitmap.columns; i++)
        fputc('0' + bitmap.cells[i], log);
    bitmap_free(bitmap);
}

static char *transcript(struct memory_input input, bool one_grid)
{
    char *text;
    size_t length;
    FILE *log = open_memstream(&text, &length);
    struct reader *reader =
        reader_new(read_memory, &input, (struct read_options){.value_is_chosen = true});
    struct grid pair[2] = {};
    if (one_grid && reader_only_grid(reader, NO_ROLE, pair))
        record_grid(log, pair);
    while (!one_grid && reader_next_case(reader, pair)) {
        record_grid(log, &pair[0]);
        record_grid(log, &pair[1]);
    }
    fprintf(log, " error %d", (int)reader_error(reader)->kind);
    fclose(log);
    grid_free(&pair[0]);
    grid_free(&pair[1]);
    reader_free(reader);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = memcpy(allocate(size + 3, 1), data, size);
#ifdef AS_PBM
    bytes[0] = 'P';
    bytes[1] = bytes[1] % 2 ? '1' : '4';
#endif
    for (int one_grid = 0; one_grid < 2; one_grid++) {
        char *whole = transcript((struct memory_input){bytes, size, SIZE_MAX}, one_grid);
        char *dribbled = transcript((struct memory_input){bytes, size, 1 + size % 11}, one_grid);
        if (strcmp(whole, dribbled) != 0) {
            fprintf(stderr, "whole: %s\ndribbled: %s\n", whole, dribbled);
            abort();
        }
        free(whole);
        free(dribbled);
    }
    free(bytes);
    return 0;
}
