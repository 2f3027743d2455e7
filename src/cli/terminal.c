#include "terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { NARROWEST = 30, USUAL_WIDTH = 80 };

struct terminal standard_terminal(void)
{
    const char *columns = getenv("COLUMNS");
    const char *no_colour = getenv("NO_COLOR");
    const char *type = getenv("TERM");
    struct winsize window = {};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    long width = window.ws_col == 0 && columns ? strtol(columns, nullptr, 10) : window.ws_col;
    return (struct terminal){
        .out = stdout,
        .width = width <= 0 ? USUAL_WIDTH : (int)MIN(MAX(width, NARROWEST), SHEET_COLUMNS),
        .colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
                  !(type && strcmp(type, "dumb") == 0),
    };
}
