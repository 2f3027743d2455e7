/*
 * A driver that serves says "ready" before each case. It is sent the case as plain rows, and
 * replies with one of these lines:
 *
 *     value TEXT   what the solution returned
 *     error        it threw; the traceback is on standard error
 *     memory       it ran out of memory
 *     invalid      it cannot be compiled, or has no `solution`; the reason is on standard error
 *
 * It then waits for an empty line, so that its memory can be measured while it is still there.
 */
#include "runner.h"

#include "workspace.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { TOOLCHAIN_SECONDS = 120, COMPILER_KIB = 4 << 20, NOT_EXECUTABLE = 126, NOT_FOUND = 127 };

static char *expand(const struct runner *runner, const char *word)
{
    const char *mark = strchr(word, '%');
    if (!mark)
        return new_text("%s", word);
    int before = (int)(mark - word);
    if (mark[1] == 'm')
        return new_text("%.*s%u%s", before, word, runner->megabytes, mark + 2);
    if (mark[1] == 'd')
        return new_text("%.*s%s%s", before, word, runner->folder, mark + 2);
    /* A file's name must not be taken for an option, or for a file of them. */
    bool is_odd = runner->language != &any_command && strchr("-@", *runner->solution);
    return new_text("%s%s", is_odd ? "./" : "", runner->solution);
}

static void start(struct runner *runner, enum child_kind kind, const recipe words)
{
    char *arguments[MAX_WORDS + 1] = {0};
    for (size_t i = 0; i < MAX_WORDS && words[i]; i++)
        arguments[i] = expand(runner, words[i]);
    child_start(&runner->child, kind, arguments);
    for (size_t i = 0; arguments[i]; i++)
        free(arguments[i]);
}

static void keep_messages(const struct capture *errors, struct outcome *outcome)
{
    for (size_t i = 0; i < errors->length; i++)
        outcome->messages[i] = (char)(errors->text[i] ? errors->text[i] : ' ');
    outcome->messages[errors->length] = '\0';
}

/* The fault is not the solution's, so it gets no verdict. */
static _Noreturn void blame_toolchain(const struct runner *runner, const char *program)
{
    const struct capture *errors = &runner->child.captures[ERRORS];
    put_safely(stderr, errors->text, errors->length, true);
    die(EXIT_MACHINE, "could not get '%s' to run", program);
}

/* An error in the adapter is about a file that the user has never seen. */
static void explain_signature(const struct runner *runner, struct outcome *outcome)
{
    char *adapter = new_text("%s/adapter.", runner->folder);
    char *found = strstr(outcome->messages, adapter);
    if (found)
        snprintf(found, sizeof outcome->messages - (size_t)(found - outcome->messages),
                 "The file must define\n    %s\n", runner->language->signature);
    free(adapter);
}

/* Compilers exit with 1 for a fault in the source. */
static bool build(struct runner *runner, const recipe words, struct outcome *outcome)
{
    struct child *child = &runner->child;
    if (!words[0])
        return true;
    start(runner, COMPILER, words);
    enum event event = child_wait(child, TOOLCHAIN_SECONDS, COMPILER_KIB);
    child_stop(child);
    if (words == runner->language->compile && runner->language->signature)
        runner->warnings = child->captures[ERRORS];
    if (event == ENDED && child->status == 0)
        return true;
    if (event != ENDED || !WIFEXITED(child->status) || WEXITSTATUS(child->status) != 1 ||
        strstr(child->captures[ERRORS].text, "No space left on device"))
        blame_toolchain(runner, words[0]);
    if (strstr(child->captures[ERRORS].text, "jdk.compiler"))
        die(EXIT_MACHINE, "java has no compiler; install a JDK, which has javac");
    *outcome = (struct outcome){.verdict = CE};
    keep_messages(&child->captures[ERRORS], outcome);
    if (runner->language->signature)
        explain_signature(runner, outcome);
    return false;
}

bool runner_open(struct runner *runner, struct outcome *outcome)
{
    runner->folder = workspace_open();
    for (const struct driver_file *file = driver_files; file->name; file++)
        workspace_write(file->name, file->bytes, file->size);
    /* A JVM cannot name a Korean file unless its locale allows, so it gets the name as data. */
    if (runner->language->format == JAVA_CODE)
        workspace_link("source", runner->solution);
    workspace_write("name", runner->solution, strlen(runner->solution));
    return build(runner, runner->language->compile, outcome) &&
           build(runner, runner->language->link, outcome);
}

void runner_close(struct runner *runner)
{
    child_stop(&runner->child);
    workspace_close();
}

static bool becomes_ready(struct child *child, double seconds)
{
    return child->id && child_wait(child, seconds, UINT64_MAX) == REPLIED &&
           strcmp(child->reply, "ready") == 0;
}

static void get_ready(struct runner *runner)
{
    const struct language *language = runner->language;
    struct child *child = &runner->child;
    if (!language->serves || !becomes_ready(child, 1)) {
        child_stop(child);
        start(runner, language == &any_command ? FILTER : DRIVER, language->run);
        if (language->serves && !becomes_ready(child, TOOLCHAIN_SECONDS))
            blame_toolchain(runner, language->run[0]);
        child->allowance = language->serves ? descendants_memory(0) : 0;
    }
    child->captures[ERRORS].length = 0;
    child->captures[ERRORS].text[0] = '\0';
}

static void send_case(struct child *child, const struct puzzle *puzzle)
{
    char text[8 + 4 * CONTEST_MAX_SIZE * CONTEST_MAX_SIZE];
    FILE *out = must_have(fmemopen(text, sizeof text, "w"));
    write_puzzle(out, puzzle, 0, PLAIN_ROWS);
    size_t length = (size_t)ftell(out);
    fclose(out);
    child_send(child, text, length);
}

static void judge_value(const char *text, struct outcome *outcome)
{
    char *end;
    errno = 0;
    outcome->got = strtoll(text, &end, 10);
    outcome->answered = end > text && *end == '\0' && errno == 0;
    outcome->verdict = outcome->answered && (uint64_t)outcome->got == outcome->expected ? AC : WA;
    if (*text == '\0')
        snprintf(outcome->cause, sizeof outcome->cause, "it printed no answer");
    else if (!outcome->answered)
        snprintf(outcome->cause, sizeof outcome->cause, "its answer, %.200s, is not %s", text,
                 errno ? "a number of cells" : "an integer");
}

static void judge_reply(const char *reply, struct outcome *outcome)
{
    if (strncmp(reply, "value ", 6) == 0)
        judge_value(reply + 6, outcome);
    else if (strcmp(reply, "memory") == 0)
        outcome->verdict = MLE;
    else
        outcome->verdict = strcmp(reply, "invalid") == 0 ? CE : RE;
}

static const char *last_word(struct capture *output)
{
    char *end = output->text + output->length;
    while (end > output->text && isspace((uint8_t)end[-1]))
        *--end = '\0';
    while (end > output->text && !isspace((uint8_t)end[-1]))
        end--;
    return end;
}

static void judge_ending(struct runner *runner, struct outcome *outcome)
{
    struct child *child = &runner->child;
    const char *starved = runner->language->starved;
    int code = WIFEXITED(child->status) ? WEXITSTATUS(child->status) : -1;
    outcome->verdict = RE;
    if (child->kind == FILTER && (code == NOT_EXECUTABLE || code == NOT_FOUND))
        blame_toolchain(runner, runner->solution);
    if (child->kind == FILTER && code == 0)
        judge_value(last_word(&child->captures[OUTPUT]), outcome);
    else if (code != 0 && starved && strstr(child->captures[ERRORS].text, starved))
        outcome->verdict = MLE;
    else if (code < 0)
        snprintf(outcome->cause, sizeof outcome->cause, "it was killed by signal %d (%s)",
                 WTERMSIG(child->status), strsignal(WTERMSIG(child->status)));
    else
        snprintf(outcome->cause, sizeof outcome->cause, "it exited with status %d%s", code,
                 child->kind == FILTER ? "" : " instead of returning an answer");
}

void runner_run(struct runner *runner, const struct puzzle *puzzle, uint64_t expected,
                double seconds, struct outcome *outcome)
{
    struct child *child = &runner->child;
    *outcome = (struct outcome){.expected = expected};
    get_ready(runner);
    send_case(child, puzzle);
    uint64_t memory = ((uint64_t)runner->megabytes + runner->language->slack) * 1024;
    enum event event = child_wait(child, seconds, memory);
    if (event == REPLIED)
        judge_reply(child->reply, outcome);
    else if (event == ENDED)
        judge_ending(runner, outcome);
    else
        outcome->verdict = event == OUT_OF_TIME ? TLE : MLE;
    bool crashed_silently = outcome->verdict == RE && child->captures[ERRORS].length == 0;
    keep_messages(crashed_silently ? &runner->warnings : &child->captures[ERRORS], outcome);

    if (event == REPLIED && child->id && runner->language->serves && outcome->verdict != MLE)
        child_send(child, "\n", 1);
    else
        child_stop(child);
}
