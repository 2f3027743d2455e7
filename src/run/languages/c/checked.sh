#!/bin/sh
# Runs a program that was built with checks: checked.sh PROGRAM FRESH_BYTE
traces="symbolize=$WANTS_LINE:print_summary=0:stack_trace_format='    at %S'"
export UBSAN_OPTIONS="$traces:print_stacktrace=$WANTS_LINE"
export ASAN_OPTIONS="$traces:detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0\
:handle_abort=1:handle_sigill=1:verify_asan_link_order=0:print_legend=0:malloc_context_size=0\
:detect_stack_use_after_return=0:malloc_fill_byte=$2:max_malloc_fill_size=16777216"
exec "$OUT/$1"
