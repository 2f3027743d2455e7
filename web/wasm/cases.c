/* Cases and languages for the page to offer. */
#include "reply.h"

#include "contest/random.h"
#include "judge/suite.h"
#include "run/language.h"

#include <stdlib.h>

EXPORT(languages) const char *page_languages(void);
EXPORT(random_case) const char *page_random_case(int size, unsigned seed);
EXPORT(all_cases) const char *page_all_cases(void);

const char *page_languages(void)
{
    FILE *out = reply_start();
    for (size_t i = 0; languages[i]; i++) {
        fprintf(out, "%s{\"index\":%zu", i ? "," : "[", i);
        reply_member(out, "name", languages[i]->format.name);
        reply_member(out, "title", languages[i]->title);
        reply_member(out, "signature", languages[i]->signature);
        fputc('}', out);
    }
    fputc(']', out);
    return reply_end(out);
}

static const char *as_json_lines(const struct suite *suite)
{
    struct solver solver;
    solver_open(&solver);
    FILE *out = reply_start();
    for (const struct suite_case *item = suite->cases; item < suite->cases + suite->count; item++)
        write_puzzle(out, &item->puzzle, puzzle_answer(&solver, &item->puzzle), &jsonl_format);
    if (solver.failed || suite->lacks_memory)
        abort();
    solver_close(&solver);
    free(suite->cases);
    return reply_end(out);
}

const char *page_random_case(int size, unsigned seed)
{
    struct suite suite = {};
    const struct puzzle puzzle =
        random_puzzle(MIN(MAX(size, CONTEST_MIN_SIZE), CONTEST_MAX_SIZE), &(uint64_t){seed});
    suite_add(&suite, &puzzle);
    return as_json_lines(&suite);
}

/* For a check that cannot shrink: the standard cases, and many small ones to fail on first. */
const char *page_all_cases(void)
{
    struct suite suite = {};
    suite_add_standard(&suite, 0);
    suite_add_small(&suite);
    return as_json_lines(&suite);
}
