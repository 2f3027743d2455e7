#include "figure.h"

#include "constraints.h"

constexpr uint64_t LEFT_COLUMN = 0x0101010101010101;

static figure normalised(figure shape)
{
    while (!(shape & 0xFF))
        shape >>= 8;
    while (!(shape & LEFT_COLUMN))
        shape >>= 1;
    return shape;
}

static figure transposed(figure shape)
{
    figure result = 0;
    for (int row, column; figure_pop(&shape, &row, &column);)
        result |= UINT64_C(1) << (8 * column + row);
    return result;
}

int figure_height(figure shape)
{
    return 8 - __builtin_clzll(shape) / 8;
}

int figure_width(figure shape)
{
    return figure_height(transposed(shape));
}

int figure_turns_to(figure shape, figure target)
{
    for (int turns = 0; turns < 4; turns++)
        if (figure_turned(shape, turns) == target)
            return turns;
    return -1;
}

figure figure_mirrored(figure shape)
{
    return normalised(__builtin_bswap64(shape));
}

figure figure_turned(figure shape, int turns)
{
    for (int turn = 0; turn < turns; turn++)
        shape = transposed(figure_mirrored(shape));
    return shape;
}

figure figure_grown(figure shape, unsigned choice)
{
    shape <<= 9;
    figure around = (shape << 1 | shape >> 1 | shape << 8 | shape >> 8) & ~shape;
    for (choice %= (unsigned)figure_size(around); choice > 0; choice--)
        around &= around - 1;
    return normalised(shape | (around & -around));
}

static bool is_listed(const struct family *list, int count, figure shape)
{
    for (int i = 0; i < count; i++)
        for (int member = 0; member < list[i].count; member++)
            if (list[i].members[member] == shape)
                return true;
    return false;
}

const struct family *families(void)
{
    enum { MOST_NEIGHBOURS = 2 * CONTEST_MAX_CELLS };
    static struct family list[FAMILIES] = {{1, {1}}};
    static int count = 1;
    for (int parent = 0; count < FAMILIES; parent++) {
        for (unsigned choice = 0; choice < MOST_NEIGHBOURS && count < FAMILIES; choice++) {
            figure shape = figure_grown(list[parent].members[0], choice);
            struct family *family = &list[count];
            for (; !is_listed(list, count + 1, shape); shape = figure_turned(shape, 1))
                family->members[family->count++] = shape;
            count += family->count > 0;
        }
    }
    return list;
}
