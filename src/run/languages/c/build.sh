#!/bin/sh
# Builds a C or C++ solution: build.sh usual|zeroed ADAPTER COMPILER [FLAG]...
kind=$1 adapter=$2
shift 2

# The solution comes first in its adapter, so that no library header is put in front of it.
compile() {
    "$@" -fvisibility=hidden -include "$OUT/c/prelude.h" -include "$SOLUTION" "$adapter"
}

# Its own main stays as it is, and is never called.
build() {
    name=$1 flags=$2
    shift 2
    # shellcheck disable=SC2086 # one word for each flag
    compile "$@" $flags -w -c -o "$OUT/$name.o" &&
        "$1" $flags "$OUT/$name.o" -x c "$OUT/c/driver.c" -Wl,--wrap=main -lm -pthread -o "$OUT/$name"
}

# What is left out breaks a rule of the language, but no real machine minds it.
checks="-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
    -fno-sanitize=alignment,nonnull-attribute,shift-base,vla-bound,vptr
    -D_GLIBCXX_ASSERTIONS -D_GLIBCXX_SANITIZE_VECTOR -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"

if [ "$kind" = zeroed ]; then
    compile "$@" -O2 -Wall -S -o /dev/null 2>&1 | grep 'warning.*uninitialized' &
    build zeroed "$checks -ftrivial-auto-var-init=zero" "$@" || exit
    wait
else
    build plain -O2 "$@" >"$OUT/plain.log" 2>&1 &
    build checked "$checks -ftrivial-auto-var-init=pattern" "$@" || exit
    wait $! || { cat "$OUT/plain.log" && exit 1; }
fi
