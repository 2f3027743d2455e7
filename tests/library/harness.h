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

/* The six rule sets, each on both kernels. */
enum { RULE_SETS = 12 };

static inline jogak_options rule_set(int number)
{
    return (jogak_options){
        .connectivity = number % 2 ? 8 : 4,
        .symmetry = (jogak_symmetry)(number / 2 % 3),
        .baseline_only = number >= RULE_SETS / 2,
    };
}

static inline jogak_context *new_context(jogak_options options)
{
    jogak_context *context;
    assert_ok(jogak_create(&options, &context));
    return context;
}

#endif
