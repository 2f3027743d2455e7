/*
 * A driver is sent a case as plain rows. It says "loaded" once the solution's file has been, and
 * then replies with one of these lines:
 *
 *     value TEXT   what the solution returned
 *     error LINE   it threw; LINE is 0 if only the traceback on standard error names it
 *     memory       it ran out of memory
 *     invalid      it cannot be compiled, or has no `solution`; the reason is on standard error
 *
 * It then waits for an empty line, so that its memory can be measured while it is still there. A
 * driver that serves says "ready" before each case. On SIGQUIT, each prints where the solution is.
 */
#include "runner.h"

#include "../clock.h"
#include "../judge/causes.h"
#include "messages.h"
#include "workspace.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { TOOLCHAIN_SECONDS = 120, COMPILER_KIB = 4 << 20, NOT_EXECUTABLE = 126, NOT_FOUND = 127 };

PRINTF_LIKE(2) static bool give_up(struct runner *runner, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(runner->trouble, sizeof runner->trouble, format, arguments);
    va_end(arguments);
    return false;
}

static bool blame_toolchain(struct runner *runner)
{
    const struct language *language = runner->language;
    abridge(runner->details, sizeof runner->details, runner->child.captures[ERRORS].head);
    if (!language->needs)
        return give_up(runner, "cannot run the command");
    return give_up(runner, "cannot run %s here, through no fault of the solution; it needs %s",
                   language->title, language->needs);
}

static bool make_copy(struct runner *runner)
{
    if (runner->language == &any_command)
        return true;
    snprintf(runner->copy, sizeof runner->copy, "%s/submitted%s", runner->folder,
             runner->language->extensions[0]);
    runner->lines = copy_file(runner->solution, runner->copy);
    return runner->lines >= 0 ||
           give_up(runner, "cannot copy %s: %s", runner->solution, strerror(errno));
}

bool runner_open(struct runner *runner, const sigset_t *watched)
{
    adopt_descendants();
    if (!child_watch(&runner->child, watched) || !(runner->folder = workspace_open()))
        return give_up(runner, "cannot make a temporary folder in %s: %s", temporary_folder(),
                       strerror(errno));
    return make_copy(runner);
}

void runner_close(struct runner *runner)
{
    child_stop(&runner->child);
    workspace_close(runner->folder);
}

unsigned runner_manners(const struct runner *runner)
{
    unsigned manners = 0;
    for (int manner = 0; manner < MANNERS; manner++)
        manners |= (unsigned)(runner->language->ways[manner].run != nullptr) << manner;
    return manners;
}

static bool start(struct runner *runner, enum child_kind kind, const char *script, bool wants_line)
{
    /* A file's name must not be taken for an option, or for a file of them. */
    bool is_odd = runner->language != &any_command && strchr("-@", *runner->solution);
    char *variables[7] = {};
    bool succeeds =
        asprintf(&variables[0], "SOLUTION=%s%s", is_odd ? "./" : "", runner->solution) > 0 &&
        asprintf(&variables[1], "COPY=%s", runner->copy) > 0 &&
        asprintf(&variables[2], "OUT=%s", runner->folder) > 0 &&
        asprintf(&variables[3], "TMPDIR=%s", runner->folder) > 0 &&
        asprintf(&variables[4], "MEGABYTES=%u", runner->megabytes) > 0 &&
        asprintf(&variables[5], "WANTS_LINE=%d", wants_line) > 0;
    child_stop(&runner->child);
    succeeds = succeeds && child_start(&runner->child, kind, script, variables);
    if (!succeeds)
        give_up(runner, "cannot start a process: %s", strerror(errno));
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        free(variables[i]);
    return succeeds;
}

static const char *sign_in(const char *text, const char *const signs[MAX_SIGNS])
{
    for (size_t i = 0; i < MAX_SIGNS && signs[i]; i++)
        if (strcasestr(text, signs[i]))
            return signs[i];
    return nullptr;
}

/* Messages name the user's file, and never our copy of it. */
static void adopt_messages(const struct runner *runner, char *text, size_t size)
{
    if (runner->language == &any_command)
        return;
    const char *own_name = strrchr(runner->copy, '/') + 1;
    char folder[PATH_MAX + 8];
    snprintf(folder, sizeof folder, "%s/", runner->folder);
    replace_all(text, size, folder, "");
    replace_all(text, size, own_name, basename(runner->solution));
}

static int first_line_in(const struct runner *runner, const char *messages)
{
    return runner->language == &any_command
               ? 0
               : line_named(messages, basename(runner->solution), runner->lines);
}

/* An error in the adapter is about a file that the user has never seen. */
static void explain_signature(const struct runner *runner, struct outcome *outcome)
{
    char *found = runner->language->signature ? strstr(outcome->messages, "/adapter.") : nullptr;
    while (found && found > outcome->messages && found[-1] != '\n')
        found--;
    if (found)
        snprintf(found, sizeof outcome->messages - (size_t)(found - outcome->messages),
                 "The file must define\n    %s\n", runner->language->signature);
}

/* True with the outcome CE if the script fails in the usual way. */
static bool build(struct runner *runner, const char *script, struct outcome *outcome)
{
    struct child *child = &runner->child;
    if (!start(runner, COMPILER, script, false))
        return false;
    enum event event = child_wait(child, TOOLCHAIN_SECONDS, COMPILER_KIB);
    child_stop(child);
    const char *errors = child->captures[ERRORS].head;
    if (event != ENDED || !WIFEXITED(child->status) ||
        WEXITSTATUS(child->status) >= NOT_EXECUTABLE || strstr(errors, "No space left on device"))
        return blame_toolchain(runner);
    snprintf(outcome->messages, sizeof outcome->messages, "%s", errors);
    adopt_messages(runner, outcome->messages, sizeof outcome->messages);
    outcome->line = first_line_in(runner, outcome->messages);
    outcome->verdict = child->status == 0 ? AC : CE;
    explain_signature(runner, outcome);
    return true;
}

static bool build_for(struct runner *runner, enum manner manner, struct outcome *outcome)
{
    const struct language *language = runner->language;
    if (language->build && !runner->is_built && !build(runner, language->build, outcome))
        return false;
    runner->is_built = outcome->verdict == AC;
    if (!runner->is_built || runner->is_built_for[manner] || !language->ways[manner].build)
        return true;
    if (!build(runner, language->ways[manner].build, outcome))
        return false;
    runner->is_built_for[manner] = outcome->verdict == AC;
    runner->unset_line = outcome->line;
    return true;
}

static bool becomes_ready(struct child *child, double seconds)
{
    child_reset(child);
    return child->id && child_wait(child, seconds, UINT64_MAX) == REPLIED &&
           strcmp(child->reply, "ready") == 0;
}

static bool send_case(struct runner *runner, const struct order *order)
{
    const struct language *language = runner->language;
    struct child *child = &runner->child;
    if (!language->serves || runner->manner != order->manner || !becomes_ready(child, 2)) {
        runner->manner = order->manner;
        if (!start(runner, language == &any_command ? FILTER : DRIVER,
                   language->ways[order->manner].run, order->wants_line))
            return false;
        if (language->serves && !becomes_ready(child, TOOLCHAIN_SECONDS))
            return blame_toolchain(runner);
        child->idle.kibibytes = language->serves ? descendants_usage(0).kibibytes : 0;
    }
    if (language->serves)
        child_reset(child);

    char text[8 + 4 * CONTEST_MAX_SIZE * CONTEST_MAX_SIZE];
    FILE *out = fmemopen(text, sizeof text, "w");
    if (out)
        write_puzzle(out, order->puzzle, 0, &plain_format);
    size_t length = out ? (size_t)ftell(out) : 0;
    return (out && fclose(out) == 0 && child_send(child, text, length)) ||
           give_up(runner, "cannot send a case: %s", strerror(errno));
}

static void take_reply(const char *reply, struct outcome *outcome)
{
    if (strncmp(reply, "value ", 6) == 0)
        snprintf(outcome->value, sizeof outcome->value, "%s", reply + 6);
    else
        outcome->verdict = !strcmp(reply, "memory") ? MLE : !strcmp(reply, "invalid") ? CE : RE;
    if (strncmp(reply, "error ", 6) == 0)
        outcome->line = (int)strtol(reply + 6, nullptr, 10);
}

static void take_last_word(const struct capture *output, struct outcome *outcome)
{
    size_t end = output->tail_length;
    while (end > 0 && isspace((uint8_t)output->tail[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && !isspace((uint8_t)output->tail[start - 1]))
        start--;
    snprintf(outcome->value, sizeof outcome->value, "%.*s", (int)(end - start),
             output->tail + start);
}

static bool take_ending(struct runner *runner, struct outcome *outcome)
{
    const struct child *child = &runner->child;
    const int code = WIFEXITED(child->status) ? WEXITSTATUS(child->status) : -1;
    if (child->kind == FILTER && (code == NOT_EXECUTABLE || code == NOT_FOUND))
        return blame_toolchain(runner);
    outcome->verdict = child->kind == FILTER && code == 0 ? AC : RE;
    if (outcome->verdict == AC)
        take_last_word(&child->captures[OUTPUT], outcome);
    else if (code != 0 && sign_in(child->captures[ERRORS].tail, runner->language->starved))
        outcome->verdict = MLE;
    else if (code < 0)
        snprintf(outcome->ending, sizeof outcome->ending, "it was killed by signal %d (%s)",
                 WTERMSIG(child->status), strsignal(WTERMSIG(child->status)));
    else
        snprintf(outcome->ending, sizeof outcome->ending, "it exited with status %d%s", code,
                 child->kind == FILTER ? "" : " instead of returning an answer");
    return true;
}

/* Some runtimes print their stacks on standard output. */
static int line_where_stuck(struct runner *runner)
{
    struct child *child = &runner->child;
    int line = 0;
    child_reset(child);
    kill(child->id, SIGQUIT);
    for (bool runs = true; line == 0 && runs && seconds_now() < child->start + 2;) {
        runs = child_linger(child);
        for (int channel = ERRORS; channel >= OUTPUT && line == 0; channel--) {
            char text[sizeof child->captures->tail];
            memcpy(text, child->captures[channel].tail, sizeof text);
            /* The last line may not be whole yet. */
            char *end = strrchr(text, '\n');
            *(end ? end : text) = '\0';
            adopt_messages(runner, text, sizeof text);
            line = first_line_in(runner, text);
        }
    }
    return line;
}

static void take_prints(struct runner *runner, const struct order *order, struct outcome *outcome)
{
    const struct capture *output = &runner->child.captures[OUTPUT];
    struct capture *errors = &runner->child.captures[ERRORS];
    abridge(outcome->output, sizeof outcome->output,
            output->total < sizeof output->tail ? output->tail : output->head);
    adopt_messages(runner, errors->tail, sizeof errors->tail);
    /* First, since the rest of a report names the line where an array was declared. */
    if (order->manner == WITH_CHECKS && outcome->verdict == RE)
        trim_sanitizer_report(errors->tail, basename(runner->solution));
    if (outcome->line == 0 && (outcome->verdict == RE || outcome->verdict == CE))
        outcome->line = first_line_in(runner, errors->tail);
    abridge(outcome->messages, sizeof outcome->messages, errors->tail);
    errors->tail_length = 0;
}

static bool run_case(struct runner *runner, const struct order *order, struct outcome *outcome)
{
    struct child *child = &runner->child;
    const uint64_t memory = ((uint64_t)runner->megabytes + runner->language->slack) * 1024;
    *outcome = (struct outcome){.while_loading = runner->language != &any_command};
    enum event event;
    while ((event = child_wait(child, order->seconds, memory)) == REPLIED &&
           !strcmp(child->reply, "loaded"))
        outcome->while_loading = false;
    outcome->seconds = child->seconds;
    if (event == REPLIED)
        take_reply(child->reply, outcome);
    else if (event != ENDED)
        outcome->verdict = event == OUT_OF_TIME ? TLE : MLE;
    if (event == INTERRUPTED || (event == ENDED && !take_ending(runner, outcome)))
        return false;

    take_prints(runner, order, outcome);
    if (event == OUT_OF_TIME && order->wants_line && child->id && child->kind == DRIVER)
        outcome->line = line_where_stuck(runner);
    if (order->manner == WITH_ZEROED_MEMORY)
        outcome->line = runner->unset_line;
    if (event == REPLIED && runner->language->serves && outcome->verdict != MLE)
        return child_send(child, "\n", 1);
    child_stop(child);
    return true;
}

bool runner_run(struct runner *runner, const struct order *order, struct outcome *outcome)
{
    if (!build_for(runner, order->manner, outcome) ||
        (outcome->verdict == AC && !(send_case(runner, order) && run_case(runner, order, outcome))))
        return false;
    if ((outcome->verdict != CE && outcome->verdict != RE) ||
        !sign_in(outcome->messages, runner->language->lacking))
        return true;
    abridge(runner->details, sizeof runner->details, outcome->messages);
    return give_up(runner,
                   "the solution uses something that this machine's %s lacks; install that, or a "
                   "newer version",
                   runner->language->title);
}

/* The sample adds the grids' size to their first cells. */
bool runner_is_sound(struct runner *runner)
{
    const struct language *language = runner->language;
    const char *solution = runner->solution;
    if (language == &any_command)
        return true;
    char sample[PATH_MAX];
    snprintf(sample, sizeof sample, "%s/%s/sample%s", runner->folder, language->format.name,
             language->extensions[0]);
    child_stop(&runner->child);
    runner->solution = sample;
    runner->is_built = false;
    const struct puzzle puzzle = puzzle_empty(CONTEST_MIN_SIZE);
    bool is_sound = make_copy(runner);
    for (enum manner manner = AS_SUBMITTED;
         manner <= WITH_CHECKS && is_sound && language->ways[manner].run; manner++) {
        struct outcome outcome = {};
        is_sound = runner_run(runner, &(struct order){&puzzle, manner, TOOLCHAIN_SECONDS, false},
                              &outcome) &&
                   (strcmp(outcome.value, "4") == 0 || blame_toolchain(runner));
    }
    runner->solution = solution;
    return is_sound;
}
