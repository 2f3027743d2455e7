#include "suite.h"

#include "../contest/random.h"

#include <stdlib.h>
#include <string.h>

enum { TINY_RANDOM_COUNT = 24, RANDOM_COUNT = 48, SMALL_RANDOM_COUNT = 700 };

const char *const group_names[GROUPS] = {
    "your cases", "examples",    "tiny grids", "every turn", "different shapes",
    "duplicates", "near misses", "edges",      "random",     "speed"};

/* Rows end in a slash, and # is a cell of a hole or a piece. */
struct drawing {
    const char *holes, *pieces;
};

static const struct drawing examples[] = {
    {"..##.#/##.#.#/#..##./..#.../.###.#/#...##/", "#..##./#.#.#./.##.##/..#.../##.##./.#..../"},
    {"###/..#/.../", "###/#../.../"},
};

static const struct drawing tiny_cases[] = {
    {"#../.../.../", "#../.../.../"},
    {".../.../..#/", ".../.../..#/"}, /* the far corner */
    {"..#/.../.../", ".../.../#../"},
    {".../.#./.../", ".../.#./.../"},
    {"##./.../.../", "##./.../.../"},
    {"##./.../.../", "#../#../.../"}, /* a turn */
    {"#../#../.../", ".../.../.##/"},
    {"##./.../.../", "#../.../.../"}, /* fits inside */
    {"#../.../.../", "##./.../.../"},
    {"#.#/.../.../", "#../.../.../"}, /* short supply, and sides that must not wrap round */
    {"#../.../.../", "#.#/.../.../"},
    {"#../.../#../", "#../.../#../"},
    {"..#/#../.../", "..#/#../.../"},
    {"#../.#./.../", "#.#/.../.../"}, /* diagonal contact */
    {"#.#/.../.../", ".#./#../.../"},
    {"##./.../.../", "#.#/.../.../"}, /* two pieces for one hole */
    {"###/.../.../", "##./#../.../"}, /* equal sizes */
    {"##./#../.../", "##./.#./.../"}, /* each turn */
    {"##./#../.../", ".#./##./.../"},
    {"##./#../.../", "#../##./.../"},
    {"##./##./.../", "##./#../.../"}, /* equal boxes */
    {"##./.##/.../", ".##/##./.../"}, /* mirror images */
    {"###/#../.../", "###/.#./.../"},
    {"#.#/###/.../", "##./#../##./"},
    {"###/###/.../", ".##/.##/.##/"},
    {"#.#/.#./#.#/", "#.#/.#./#.#/"},
    {"###/#../#.#/", "#.#/..#/###/"}, /* one region in another's box */
    {"####/..../..../..../", "...#/...#/...#/...#/"},
    {"##../..../##../..../", "#.#./#.#./..../##../"},
};

void suite_add(struct suite *suite, const struct puzzle *puzzle)
{
    if ((suite->count & (suite->count - 1)) == 0 && !suite->lacks_memory) {
        struct suite_case *grown = realloc(suite->cases, (2 * suite->count + 1) * sizeof *grown);
        suite->lacks_memory = !grown;
        suite->cases = grown ? grown : suite->cases;
    }
    if (!suite->lacks_memory)
        suite->cases[suite->count++] = (struct suite_case){suite->group, *puzzle};
}

static void add_drawn(struct suite *suite, const struct drawing *drawings, size_t count)
{
    for (const struct drawing *drawing = drawings; drawing < drawings + count; drawing++) {
        int size = (int)strcspn(drawing->holes, "/");
        struct puzzle puzzle = puzzle_empty(size);
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                int i = row * (size + 1) + column;
                puzzle.cells[JOGAK_HOLES][row][column] = drawing->holes[i] != '#';
                puzzle.cells[JOGAK_PIECES][row][column] = drawing->pieces[i] == '#';
            }
        }
        suite_add(suite, &puzzle);
    }
}

static void include(struct parts *parts, jogak_kind kind, figure shape)
{
    parts->items[kind][parts->counts[kind]++].shape = shape;
}

/* Empties the list into grids that are about as small as will hold it. */
static void add_packed(struct suite *suite, struct parts *parts)
{
    struct puzzle puzzle;
    parts->size = CONTEST_MIN_SIZE;
    while (!puzzle_from_parts(parts, true, &puzzle) && parts->size < CONTEST_MAX_SIZE)
        parts->size = MIN(parts->size + 1 + parts->size / 8, CONTEST_MAX_SIZE);
    suite_add(suite, &puzzle);
    parts->counts[JOGAK_HOLES] = parts->counts[JOGAK_PIECES] = 0;
}

/* One hole and one piece of every shape, so any match that is missed lowers the answer. */
static void add_every_match(struct suite *suite, struct parts *parts)
{
    for (int turns = 0; turns < 4 * 4; turns++) {
        for (const struct family *family = families(); family < families() + FAMILIES; family++) {
            include(parts, JOGAK_HOLES, family->members[turns / 4 % family->count]);
            include(parts, JOGAK_PIECES, family->members[turns % 4 % family->count]);
        }
        add_packed(suite, parts);
    }
}

/*
 * One bit of a family's number sends all its members to the board or to the table. Nothing fits, so
 * any false match raises the answer. Two families of one size are less than 64 apart, so they
 * differ in one of the low six bits, and meet there both ways round.
 */
static void add_every_mismatch(struct suite *suite, struct parts *parts)
{
    for (int split = 0; split < 2 * 6; split++) {
        for (int i = 0; i < FAMILIES; i++)
            for (int member = 0; member < families()[i].count; member++)
                include(parts, (jogak_kind)((i >> split / 2 ^ split) & 1),
                        families()[i].members[member]);
        add_packed(suite, parts);
    }
}

/* Shapes in short and in surplus supply, with every mixture of one to three on each side. */
static void add_duplicates(struct suite *suite, struct parts *parts, uint64_t *seed)
{
    for (int supply = 0; supply < 3 * 3; supply++) {
        for (int i = supply; i < FAMILIES; i += 1 + i / 4) {
            const struct family *family = &families()[i];
            for (int hole = 0; hole <= supply / 3; hole++)
                include(parts, JOGAK_HOLES, family->members[roll(seed, family->count)]);
            for (int piece = 0; piece <= supply % 3; piece++)
                include(parts, JOGAK_PIECES, family->members[roll(seed, family->count)]);
        }
        add_packed(suite, parts);
    }
}

/* Pieces that fit inside the holes with a cell to spare, and the other way round. */
static void add_near_misses(struct suite *suite, struct parts *parts, uint64_t *seed)
{
    for (int test = 0; test < 4; test++) {
        for (int i = 0; figure_size(families()[i].members[0]) < CONTEST_MAX_CELLS; i++) {
            figure shape = families()[i].members[0];
            if (figure_size(shape) % 2 != test / 2)
                continue;
            include(parts, (jogak_kind)(test % 2), shape);
            include(parts, (jogak_kind) !(test % 2), figure_grown(shape, (unsigned)roll(seed, 64)));
        }
        add_packed(suite, parts);
    }
}

/* Each of the eight places is a corner or the middle of an edge. */
static void put_on_border(struct puzzle *puzzle, jogak_kind kind, figure shape, int place)
{
    place += place >= 4;
    puzzle_put(puzzle, kind,
               (struct part){shape, (puzzle->size - figure_height(shape)) * (place / 3) / 2,
                             (puzzle->size - figure_width(shape)) * (place % 3) / 2});
}

static void add_borders(struct suite *suite, uint64_t *seed)
{
    static const int sizes[] = {20, 21, 32, 33, 49, 50, 50, 50};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct puzzle puzzle = puzzle_empty(sizes[i]);
        for (int place = 0; place < 8; place++) {
            const struct family *family = &families()[roll(seed, i % 2 ? FAMILIES : 11)];
            put_on_border(&puzzle, JOGAK_HOLES, family->members[roll(seed, family->count)], place);
            put_on_border(&puzzle, JOGAK_PIECES, family->members[roll(seed, family->count)],
                          (place + (int)i) % 8);
        }
        suite_add(suite, &puzzle);
    }
}

static void add_extremes(struct suite *suite)
{
    const figure single = figure_cell(0, 0);
    const figure domino = single | figure_cell(0, 1);
    const figure pairs[][2] = {
        {domino, domino}, {single, single}, {domino, single}, {single, domino}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct puzzle puzzle = puzzle_empty(CONTEST_MAX_SIZE);
        for (int cell = 0; cell < CONTEST_MAX_SIZE * CONTEST_MAX_SIZE; cell++)
            for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
                puzzle_put(&puzzle, kind,
                           (struct part){pairs[i][kind], cell / CONTEST_MAX_SIZE,
                                         cell % CONTEST_MAX_SIZE});
        suite_add(suite, &puzzle);
    }
}

static void add_random(struct suite *suite, int size, uint64_t *seed)
{
    struct puzzle puzzle = random_puzzle(size, seed);
    suite_add(suite, &puzzle);
}

void suite_add_standard(struct suite *suite, uint64_t seed)
{
    struct parts parts = {};
    suite->group = EXAMPLES;
    add_drawn(suite, examples, COUNT_OF(examples));
    suite->group = TINY_CASES;
    add_drawn(suite, tiny_cases, COUNT_OF(tiny_cases));
    for (int i = 0; i < TINY_RANDOM_COUNT; i++)
        add_random(suite, 3 + (i > TINY_RANDOM_COUNT / 3), &seed);
    suite->group = EVERY_MATCH;
    add_every_match(suite, &parts);
    suite->group = EVERY_MISMATCH;
    add_every_mismatch(suite, &parts);
    suite->group = DUPLICATES;
    add_duplicates(suite, &parts, &seed);
    suite->group = NEAR_MISSES;
    add_near_misses(suite, &parts, &seed);
    suite->group = EDGES;
    add_borders(suite, &seed);
    /* Mostly small, where cases are cheap, and ending at the full size. */
    suite->group = RANDOM_CASES;
    for (int i = 1; i <= RANDOM_COUNT; i++)
        add_random(suite, 5 + 45 * i * i * i / (RANDOM_COUNT * RANDOM_COUNT * RANDOM_COUNT), &seed);
    suite->group = SPEED_CASES;
    add_random(suite, CONTEST_MAX_SIZE, &seed);
    add_extremes(suite);
}

void suite_add_small(struct suite *suite)
{
    struct parts parts = {};
    uint64_t seed = 1;
    suite->group = EVERY_MATCH;
    for (const struct family *family = families(); family < families() + FAMILIES; family++) {
        for (int member = 0; member < family->count; member++) {
            include(&parts, JOGAK_HOLES, family->members[0]);
            include(&parts, JOGAK_PIECES, family->members[member]);
            add_packed(suite, &parts);
        }
    }
    suite->group = RANDOM_CASES;
    for (int i = 0; i < SMALL_RANDOM_COUNT; i++)
        add_random(suite, CONTEST_MIN_SIZE + i % 7, &seed);
}
