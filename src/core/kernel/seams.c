/*
 * Uniting the patches that touch across the edges of their blocks (see quilt.h). Two edges face
 * each other along a seam, and many seams are walked at once:
 *
 *     before    1 1 0 1 0 2 2 0
 *     after     1 1 0 1 1 1 0 3
 *     contact   ^         ^          a pair of labels that is not the latest pair again
 *
 * For diagonal contact each label also fills an empty position that follows it. A block's last
 * column is empty if it ends a course, so nothing is joined to the block that comes next.
 */
#include "../links.h"
#include "lanes.h"
#include "quilt.h"

enum { CHUNK_BLOCKS = 64, CHUNK_PAIRS = CHUNK_BLOCKS * PATCH_SIDE };

/* The runs within a block are numbered like patches, and have the same label on both edges. */
void KERNEL(label_runs)(const struct worker *worker, const struct quilt *quilt, size_t block,
                        size_t row)
{
    enum { BOTH_EDGES = 0x0101 };
    const size_t first_word = row * worker->row_words;
    for (size_t i = 0; i < quilt->course_blocks; i++) {
        const uint32_t cells = get_lane(worker->runs.rows.items + first_word, i, PATCH_SIDE);
        const uint32_t starts = cells & ~(cells << 1);
        const uint32_t latest = run_at(&worker->runs, 64 * first_word + PATCH_SIDE * i);
        quilt->starts[block + i] = cells & 1 ? latest : latest + 1;
        for (uint32_t rest = cells; rest; rest &= rest - 1)
            label_table(quilt, ROWS, lowest_bit(rest))[block + i] =
                (uint16_t)(BOTH_EDGES * count_bits(starts & (rest ^ (rest - 1))));
    }
}

/* The seams between some blocks and those that come `step` after them. */
struct seams {
    enum axis axis;
    size_t first, end, step;
};

/* Writes the pair of labels at each position of a vector's seams, and a bit for each contact. */
ALWAYS_INLINE void mark_contacts(const struct quilt *quilt, struct seams seams, bool diagonal,
                                 short_vector *pairs, uint8_t *marks)
{
    const uint64_t used = (UINT64_C(1) << MIN(seams.end - seams.first, PATCH_LANES)) - 1;
    const uint16_t *labels = label_table(quilt, seams.axis, 0) + seams.first;
    const size_t table_size = quilt->table_size;
    byte_vector previous = {};
    short_vector latest = {};
    for (size_t i = 0; i < PATCH_SIDE; i++, labels += table_size, marks += PATCH_LANES / 8) {
        const byte_vector own =
            (byte_vector)(load_shorts(labels) >> 8 | load_shorts(labels + seams.step) << 8);
        const byte_vector both = diagonal ? own | (previous & (byte_vector)(own == 0)) : own;
        const short_vector pair = pairs[i] = (short_vector)both;
        const short_vector touch = (short_vector)((short_vector)(both == 0) == 0);
        store_word(marks, short_signs(touch & (short_vector)(pair != latest)) & used);
        latest = (pair & touch) | (latest & ~touch);
        previous = own;
    }
}

static void link_chunk(const struct worker *worker, const struct quilt *quilt, struct seams seams)
{
    enum { VECTOR_PAIRS = PATCH_LANES * PATCH_SIDE };
    const uint32_t *before = quilt->starts + seams.first, *after = before + seams.step;
    short_vector pairs[CHUNK_PAIRS / PATCH_LANES];
    uint64_t marks[CHUNK_PAIRS / 64 + 1];
    size_t marked = 0;
    for (; seams.first < seams.end; seams.first += PATCH_LANES, marked += VECTOR_PAIRS) {
        short_vector *own_pairs = pairs + marked / PATCH_LANES;
        uint8_t *own_marks = (uint8_t *)(marks + marked / 64);
        if (worker->scan->diagonal)
            mark_contacts(quilt, seams, true, own_pairs, own_marks);
        else
            mark_contacts(quilt, seams, false, own_pairs, own_marks);
    }
    uint32_t a[CHUNK_PAIRS + LIST_SLACK], b[CHUNK_PAIRS];
    const size_t count = KERNEL(list_bits)(a, marks, marked / 64, 0);
    for (size_t i = 0; i < count; i++) {
        const size_t contact = a[i];
        const size_t block = contact / VECTOR_PAIRS * PATCH_LANES + contact % PATCH_LANES;
        const uint8_t *labels = (const uint8_t *)pairs + 2 * contact;
        a[i] = labelled_item(before, block, labels[0]);
        b[i] = labelled_item(after, block, labels[1]);
    }
    unite_pairs(worker->runs.links.items, a, b, count);
}

static void link_across(const struct worker *worker, const struct quilt *quilt, struct seams seams)
{
    for (size_t first = seams.first; first < seams.end; first += CHUNK_BLOCKS)
        link_chunk(
            worker, quilt,
            (struct seams){seams.axis, first, MIN(first + CHUNK_BLOCKS, seams.end), seams.step});
}

/* Where four blocks meet, the seams have joined all but two cells that are alone on a diagonal. */
static void link_junctions(const struct worker *worker, const struct quilt *quilt)
{
    const uint16_t *lefts = label_table(quilt, ROWS, PATCH_SIDE - 1);
    const uint16_t *rights = label_table(quilt, ROWS, 0) + 1;
    const size_t below = quilt->course_blocks;
    for (size_t first = 0; first < quilt->end; first += PATCH_LANES) {
        const short_vector upper_left = (short_vector)(load_shorts(lefts + first) >> 8 == 0);
        const short_vector upper_right = (short_vector)(load_shorts(rights + first) >> 8 == 0);
        const short_vector lower_left =
            (short_vector)(load_shorts(lefts + first + below) << 8 == 0);
        const short_vector lower_right =
            (short_vector)(load_shorts(rights + first + below) << 8 == 0);
        for (uint64_t crossed = short_signs((upper_left ^ upper_right) & (upper_left ^ lower_left) &
                                            (lower_left ^ lower_right));
             crossed; crossed &= crossed - 1) {
            const size_t upper = first + lowest_bit(crossed), lower = upper + below;
            const bool rises = lefts[upper] >> 8 == 0;
            unite(worker->runs.links.items,
                  labelled_item(quilt->starts, upper + rises, (rises ? rights : lefts)[upper] >> 8),
                  labelled_item(quilt->starts, lower + !rises,
                                (rises ? lefts : rights)[lower] & 0xFF));
        }
    }
}

void KERNEL(link_seams)(const struct worker *worker, const struct quilt *quilt)
{
    const u32_array *links = &worker->runs.links;
    link_across(worker, quilt, (struct seams){COLUMNS, quilt->first, quilt->end, 1});
    /* That can leave a path as long as a course, which the next seams would each have to climb. */
    flatten(links->items, quilt->starts[quilt->first], links->count);
    link_across(worker, quilt, (struct seams){ROWS, 0, quilt->end, quilt->course_blocks});
    if (worker->scan->diagonal)
        link_junctions(worker, quilt);
}
