/*
 * Measuring outlines (see ../outline.h). Adding up their moves one by one is slow, so a stretch of
 * them is first summed as a whole. Only one that travels far enough to reach an extreme is then
 * followed move by move.
 */
#include "forms.h"

ALWAYS_INLINE struct stretch sum_stretch(const int8_t *moves, int32_t start)
{
    word_vector sums = {};
    UNROLLED
    for (size_t i = 0; i < STRETCH; i += VECTOR_BYTES) {
        const byte_vector some = load_vector(moves + i);
        const byte_vector falls = (byte_vector)((signed_byte_vector)some < 0);
        sums += sum_bytes(-some & falls) + (sum_bytes(some & ~falls) << 16);
    }
    const uint64_t both = sum_words(sums);
    return (struct stretch){start, {[LOWEST] = (uint16_t)both, [HIGHEST] = (uint16_t)(both >> 16)}};
}

/* `reached` is the farthest start of any stretch. The visits before move `pivot` count as those of
 * a second lap. */
ALWAYS_INLINE struct extreme find_extreme(const int8_t *moves, uint32_t length,
                                          const struct stretch *stretch, enum bound bound,
                                          int32_t reached, uint32_t pivot)
{
    const int32_t sign = bound == HIGHEST ? 1 : -1;
    int32_t best = sign * reached;
    uint32_t arrival = UINT32_MAX;
    uint32_t departure = 0;
    for (uint32_t first = 0; first < length; first += STRETCH, stretch++) {
        int32_t at = sign * stretch->start;
        if (at + stretch->travel[bound] < best)
            continue;
        const uint32_t end = MIN(first + STRETCH, length);
        for (uint32_t i = first; i < end; at += sign * moves[i++]) {
            if (__builtin_expect(at < best, 1))
                continue;
            const uint32_t index = i < pivot ? i + length : i;
            arrival = at > best ? index : MIN(arrival, index);
            departure = at > best ? index : MAX(departure, index);
            best = at;
        }
    }
    return (struct extreme){(uint32_t)(sign * best), arrival, departure};
}

/* An outline does not cross itself, so all its visits to one extreme come between two to the other.
 * It starts in its top row, which is the only one whose visits can wrap round the lists' end. */
void KERNEL(find_extremes)(const struct outlines *outlines, struct outline *outline)
{
    struct stretch *stretches = outlines->stretches.items;
    const uint32_t length = outline->length;
    for (unsigned axis = 0; axis < AXES; axis++) {
        const int8_t *moves = outlines->moves[axis].items + outline->first;
        int32_t at = (int32_t)outline->origin[axis];
        int32_t lowest = at;
        int32_t highest = at;
        for (size_t i = 0; i * STRETCH < length; i++) {
            lowest = MIN(lowest, at);
            highest = MAX(highest, at);
            const struct stretch stretch = stretches[i] = sum_stretch(moves + i * STRETCH, at);
            at += stretch.travel[HIGHEST] - stretch.travel[LOWEST];
        }
        struct extreme *extremes = outline->extremes[axis];
        extremes[HIGHEST] = find_extreme(moves, length, stretches, HIGHEST, highest, 0);
        extremes[LOWEST] = find_extreme(moves, length, stretches, LOWEST, lowest,
                                        axis == ROWS ? extremes[HIGHEST].arrival : 0);
    }
}

/* The first outline starts at the first cell, so it is the outer one. How many moves it takes from
 * each side of the box to the next serves as well as the lean of the cells. */
struct measures KERNEL(measure_outlines)(const struct outlines *outlines)
{
    const struct outline *outer = outlines->list.items;
    const struct extreme top = outer->extremes[ROWS][LOWEST];
    const struct extreme left = outer->extremes[COLUMNS][LOWEST];
    const struct extreme bottom = outer->extremes[ROWS][HIGHEST];
    const struct extreme right = outer->extremes[COLUMNS][HIGHEST];
    const uint64_t top_left = left.arrival;
    const uint64_t bottom_left = bottom.arrival - left.departure - 1;
    const uint64_t bottom_right = right.arrival - bottom.departure;
    const uint64_t top_right = top.arrival - right.departure - 1;
    return (struct measures){
        .box = {top.coordinate, left.coordinate, bottom.coordinate - top.coordinate,
                right.coordinate - left.coordinate},
        .first_column = outer->origin[COLUMNS],
        .cells = outlines->cells,
        .lean_down = bottom_left + bottom_right - top_left - top_right,
        .lean_right = top_right + bottom_right - top_left - bottom_left,
        .slant = top_right + bottom_left - top_left - bottom_right,
    };
}
