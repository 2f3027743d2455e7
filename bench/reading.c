/* Each input form, from a cached file into a grid, beside a floor that does less. */
#include "bench.h"

#include <fcntl.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <workloads.h>

static ptrdiff_t read_file(void *file, void *buffer, size_t size)
{
    return read(*(int *)file, buffer, size);
}

static void only_read(void)
{
    static char buffer[1 << 16];
    int file = open("board", O_RDONLY);
    while (read(file, buffer, sizeof buffer) > 0)
        continue;
    close(file);
}

/* No transformations, and rows go nowhere: the least that libpng can do. */
static void only_decode(void)
{
    FILE *file = fopen("board", "r");
    require(file, "opening the image");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_info(png, info);
    uint8_t *row = allocate(png_get_rowbytes(png, info), 1);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (uint32_t y = 0; y < png_get_image_height(png, info); y++)
            png_read_row(png, row, nullptr);
    png_destroy_read_struct(&png, &info, nullptr);
    free(row);
    fclose(file);
}

static void time_reading(const char *name, struct bitmap expected, void (*floor)(void))
{
    double ours = 0;
    double least = 0;
    struct grid grid = {};
    for (int round = 0; round < ROUNDS; round++) {
        grid_free(&grid);
        double start = now();
        int file = open("board", O_RDONLY);
        struct reader *reader =
            reader_new(read_file, &file, (struct read_options){.value_is_chosen = true});
        require(reader && reader_only_grid(reader, NO_ROLE, &grid), name);
        reader_free(reader);
        close(file);
        keep_best(&ours, start);
        start = now();
        floor();
        keep_best(&least, start);
    }
    struct bitmap found = bitmap_from_grid(&grid);
    require(found.rows == expected.rows && found.columns == expected.columns &&
                memcmp(found.cells, expected.cells, found.rows * found.columns) == 0,
            "a grid was misread");
    printf("| %s | %.0f | %.2f | %.2f | %.2fx |\n", name, file_size("board") / ours / 1e6,
           1e3 * ours, 1e3 * least, ours / least);
    bitmap_free(found);
    grid_free(&grid);
}

void bench_reading(const struct settings *settings)
{
    static const struct {
        const char *name;
        struct png_form form;
    } pngs[] = {
        {"PNG, 1 bit", {PNG_COLOR_TYPE_GRAY, 1, false}},
        {"PNG, grey", {PNG_COLOR_TYPE_GRAY, 8, false}},
        {"PNG, palette", {PNG_COLOR_TYPE_PALETTE, 8, false}},
        {"PNG, grey, interlaced", {PNG_COLOR_TYPE_GRAY, 8, true}},
        {"PNG, 16-bit grey", {PNG_COLOR_TYPE_GRAY, 16, false}},
        {"PNG, RGB", {PNG_COLOR_TYPE_RGB, 8, false}},
        {"PNG, RGBA", {PNG_COLOR_TYPE_RGB_ALPHA, 8, false}},
    };
    uint64_t seed = settings->seed;
    struct bitmap grid = packed_pieces(settings->side, settings->side, 1, 6, &seed);
    printf("\nReading one grid. The floor only reads the bytes, or for PNG only runs libpng:\n\n"
           "| Form | MB/s | ms | Floor, ms | Ratio |\n|---|--:|--:|--:|--:|\n");
    for (const struct text_form *form = text_forms; form->name; form++) {
        FILE *file = create("board");
        write_text(file, grid, form);
        fclose(file);
        time_reading(form->name, grid, only_read);
    }
    FILE *file = create("board");
    write_raw_pbm(file, grid);
    fclose(file);
    time_reading("raw PBM", grid, only_read);
    for (size_t i = 0; i < COUNT_OF(pngs); i++) {
        file = create("board");
        write_png(file, grid, pngs[i].form);
        fclose(file);
        time_reading(pngs[i].name, grid, only_decode);
    }
    for (int i = 0; i < settings->image_count; i++) {
        const char *path = settings->images[i];
        struct bitmap image = load_image(path);
        require(remove("board") == 0 && symlink(path, "board") == 0, path);
        time_reading(strrchr(path, '/') + 1, image, strstr(path, ".png") ? only_decode : only_read);
        bitmap_free(image);
    }
    remove("board");
    bitmap_free(grid);
}
