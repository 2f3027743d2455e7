#include "causes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SIGNS = 10 };

/* The first that has one of its signs in the messages applies. */
static const struct cause {
    const char *sentence;
    const char *signs[MOST_SIGNS];
} causes[] = {
    {"the stack overflowed: a local array is too large, or a recursion does not end",
     {"stack-overflow", "StackOverflow", "RecursionError", "Maximum call stack",
      "too much recursion", "stack exceeds"}},
    {"it uses memory that has been freed, or that belonged to a function that has returned",
     {"use-after-", "double-free"}},
    {"it reads a bool that was never set", {"not a valid value for type"}},
    {"it takes an element from an empty container",
     {"!this->empty()", "!empty()", "from empty list", "from an empty deque", "NoSuchElement",
      "EmptyStack", "on an empty"}},
    {"it reads or writes outside an array",
     {"-buffer-", "out of bounds", "this->size()", "out_of_range", "IndexError", "IndexOutOf",
      "index out of range", "insufficient space", "container-overflow"}},
    {"it uses a value that is not there: a null pointer, or an element outside an array",
     {"null pointer", "NullPointer", "NullReference", "nil pointer", "of undefined", "of null",
      "AddressSanitizer: SEGV"}},
    {"a function that must return a value ends without one", {"without returning a value"}},
    {"a signed integer overflows, or is shifted by more than its width",
     {"signed integer overflow", "shift exponent"}},
    {"it divides by zero", {"by zero", "ZeroDivision"}},
    {"it reads standard input, which is empty; the grids are the function's arguments",
     {"EOFError"}},
};

static const struct cause *cause_in(const char *messages)
{
    for (const struct cause *cause = causes; cause < causes + COUNT_OF(causes); cause++)
        for (size_t i = 0; i < MOST_SIGNS && cause->signs[i]; i++)
            if (strstr(messages, cause->signs[i]))
                return cause;
    return nullptr;
}

bool is_stack_overflow(const char *messages)
{
    return cause_in(messages) == &causes[0];
}

int line_named(const char *messages, const char *name, int lines)
{
    static const char *const joints[] = {":", "\", line ", "("};
    for (const char *at = messages; (at = strstr(at, name)); at++) {
        const char *after = at + strlen(name);
        for (size_t i = 0; i < COUNT_OF(joints); i++) {
            size_t length = strlen(joints[i]);
            long line =
                strncmp(after, joints[i], length) == 0 ? strtol(after + length, nullptr, 10) : 0;
            if (line > 0 && line <= lines)
                return (int)line;
        }
    }
    return 0;
}

static bool names_no_break_space(const char *messages)
{
    return strstr(messages, "U+00A0") || strstr(messages, "\\u00a0") || strstr(messages, "\u00A0");
}

void describe_cause(struct report *report, bool own_call_fails)
{
    const struct outcome *outcome = &report->outcome;
    const struct cause *cause = outcome->verdict == RE ? cause_in(outcome->messages) : nullptr;
    const char *how = cause ? cause->sentence : outcome->ending;
    char *text = report->cause;
    const size_t size = sizeof report->cause;
    if (outcome->while_loading && outcome->verdict != CE && *how)
        snprintf(text, size, "the file failed while loading, before any case was run: %s", how);
    else if (outcome->while_loading && outcome->verdict != CE)
        snprintf(text, size, "the file failed while loading, before any case was run");
    else if (own_call_fails && *how)
        snprintf(
            text, size,
            "the file's own call to solution fails, and without that call so does this case: %s",
            how);
    else if (own_call_fails)
        snprintf(text, size,
                 "the file's own call to solution fails, and without that call so does this case");
    else if (outcome->verdict == CE && names_no_break_space(outcome->messages))
        snprintf(text, size,
                 "the file has no-break spaces, as code from a web page often does; replace them "
                 "by ordinary ones");
    else if (outcome->verdict == WA && !*outcome->value)
        snprintf(text, size, "it printed no answer");
    else if (outcome->verdict == WA && !report->counterexample.answered)
        snprintf(text, size, "its answer, %s, is not an integer that can count cells",
                 outcome->value);
    else
        snprintf(text, size, "%s", how);
}
