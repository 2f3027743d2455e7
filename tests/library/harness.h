/* cmocka, with the headers that it needs before it. */
#ifndef HARNESS_H
#define HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jogak.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define assert_ok(call) assert_int_equal(call, JOGAK_OK)

/* Each of the rules comes with the best kernel, the baseline, and then the one between them. */
enum { RULES = 6 };
#define RULE_SETS (has_middle_kernel() ? 3 * RULES : 2 * RULES)

static inline bool has_middle_kernel(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512vbmi2");
#else
    return false;
#endif
}

static inline jogak_options rule_set(int number)
{
    return (jogak_options){
        .connectivity = number % 2 ? 8 : 4,
        .symmetry = (jogak_symmetry)(number / 2 % 3),
        .baseline_only = number / RULES == 1,
        .instruction_set = number / RULES == 2 ? "avx2" : nullptr,
    };
}

static inline jogak_context *new_context(jogak_options options)
{
    jogak_context *context;
    assert_ok(jogak_create(&options, &context));
    return context;
}

#endif
