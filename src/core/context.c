/* Making and freeing contexts, and choosing their kernel. */
#include "context.h"

#include "geometry.h"

#include <string.h>

const char *jogak_version(void)
{
    return JOGAK_VERSION;
}

const char *jogak_status_text(jogak_status status)
{
    switch (status) {
    case JOGAK_OK:
        return "success";
    case JOGAK_BAD_ARGUMENT:
        return "bad argument";
    case JOGAK_TOO_LARGE:
        return "the grid is past the limit of 1048576 cells a side or 4294967296 in all";
    case JOGAK_NO_MEMORY:
        return "out of memory";
    case JOGAK_CANCELLED:
        return "cancelled";
    }
    return "unknown status";
}

static bool is_wanted(const struct kernel *kernel, const jogak_options *options)
{
    return !options->instruction_set || strcmp(options->instruction_set, kernel->name) == 0;
}

/* Null if none will do. The features are those that CMakeLists.txt compiles each kernel for. */
static const struct kernel *best_kernel(const jogak_options *options)
{
#ifdef JOGAK_HAS_X86_KERNELS
#define HAS __builtin_cpu_supports
    const bool avx2 =
        !options->baseline_only && HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt");
    const bool avx512 = avx2 && HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl") &&
                        HAS("avx512vbmi2") && HAS("avx512bitalg") && HAS("avx512vpopcntdq");
    if (avx512 && is_wanted(&jogak_kernel_avx512, options))
        return &jogak_kernel_avx512;
    if (avx2 && is_wanted(&jogak_kernel_avx2, options))
        return &jogak_kernel_avx2;
#undef HAS
#endif
    return is_wanted(&jogak_kernel_baseline, options) ? &jogak_kernel_baseline : nullptr;
}

/* 0 for a value that is no symmetry. */
static unsigned allowed_orientations(jogak_symmetry symmetry)
{
    switch (symmetry) {
    case JOGAK_SYMMETRY_NONE:
        return 1;
    case JOGAK_SYMMETRY_ROTATE:
        return FLIPPED;
    case JOGAK_SYMMETRY_FLIP:
        return ORIENTATIONS;
    }
    return 0;
}

static size_t context_size(unsigned worker_count)
{
    return sizeof(jogak_context) + worker_count * sizeof(struct worker);
}

/* A new option must start past the old struct's end, since padding may hold anything. */
static_assert(sizeof(jogak_options) == offsetof(jogak_options, instruction_set) + sizeof(void *),
              "jogak_options must not end in padding");

/* False if the caller sets an option that this version does not have. */
static bool copy_options(jogak_options *copy, const jogak_options *options, size_t size)
{
    *copy = (jogak_options){};
    if (!options)
        return true;
    memcpy(copy, options, MIN(size, sizeof *copy));
    for (size_t i = sizeof *copy; i < size; i++)
        if (((const uint8_t *)options)[i] != 0)
            return false;
    return true;
}

jogak_status jogak_create_sized(const jogak_options *options, size_t options_size,
                                jogak_context **context)
{
    if (!context)
        return JOGAK_BAD_ARGUMENT;
    *context = nullptr;
    jogak_options chosen;
    if (!copy_options(&chosen, options, options_size))
        return JOGAK_BAD_ARGUMENT;
    bool connectivity_known =
        chosen.connectivity == 0 || chosen.connectivity == 4 || chosen.connectivity == 8;
    const struct kernel *kernel = best_kernel(&chosen);
    if (!kernel || !connectivity_known || !allowed_orientations(chosen.symmetry) ||
        chosen.threads > JOGAK_MAX_THREADS)
        return JOGAK_BAD_ARGUMENT;

    struct allocator allocator = {chosen.resize ? chosen.resize : jogak_default_resize,
                                  chosen.user};
    unsigned worker_count = MAX(chosen.threads, 1);
    jogak_context *made = allocator.resize(allocator.user, nullptr, 0, context_size(worker_count));
    if (!made)
        return JOGAK_NO_MEMORY;

    memset(made, 0, context_size(worker_count));
    made->allocator = allocator;
    made->rules = (struct scan){
        .diagonal = chosen.connectivity == 8,
        .orientations = allowed_orientations(chosen.symmetry),
        .kernel = kernel,
        .progress = &made->progress,
    };
    made->progress.callback = chosen.progress;
    made->progress.user = chosen.user;
    made->worker_count = worker_count;
    for (unsigned i = 0; i < worker_count; i++) {
        made->workers[i].allocator = allocator;
        made->workers[i].number = i;
    }
    *context = made;
    return JOGAK_OK;
}

void jogak_destroy(jogak_context *context)
{
    if (!context)
        return;
    struct allocator allocator = context->allocator;
    for (unsigned i = 0; i < context->worker_count; i++)
        jogak_worker_release(&context->workers[i]);
    RELEASE(&allocator, context->regions[JOGAK_HOLES]);
    RELEASE(&allocator, context->regions[JOGAK_PIECES]);
    RELEASE(&allocator, context->shapes);
    RELEASE(&allocator, context->filled_holes);
    RELEASE(&allocator, context->sorter.spare);
    RELEASE(&allocator, context->sorter.repeated);
    RELEASE(&allocator, context->sorter.starts);
    RELEASE(&allocator, context->next_pieces);
    jogak_corners_release(&allocator, &context->corners);
    RELEASE(&allocator, context->spans);
    jogak_keys_release(&allocator, &context->keys);
    allocator.resize(allocator.user, context, context_size(context->worker_count), 0);
}

void jogak_cancel(jogak_context *context)
{
    if (context)
        context->progress.cancelled = true;
}

const char *jogak_instruction_set(const jogak_context *context)
{
    return context ? context->rules.kernel->name : "";
}
