/* What a compiled solution asks of the page. */
#ifndef PAGE_H
#define PAGE_H

#define IMPORT(name) __attribute__((import_module("page"), import_name(#name)))

IMPORT(cell) int page_cell(int grid, int row, int column);
IMPORT(fresh_byte) int page_fresh_byte(void);

/* These end the run by throwing. `tick` does so only if the time is up. */
IMPORT(tick) void page_tick(void);
IMPORT(fault) _Noreturn void page_fault(const char *text);
IMPORT(starve) _Noreturn void page_starve(void);

#endif
