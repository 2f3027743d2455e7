#!/bin/bash
# Proves each way in, from outside the checkout and with the build tree gone.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() {
    local actual
    actual=$("${@:3}")
    [[ $actual == *"$2"* ]] || { echo "FAILED: $1: $actual" >&2 && exit 1; }
    echo "ok: $1"
}

build() { cmake -S "$1" -B "$2" "${@:3}" >/dev/null && cmake --build "$2" -j "$(nproc)" >/dev/null; }

build "$root" tree
cmake --install tree --prefix "$work/first" >/dev/null
(cd tree && cpack && cpack --config CPackSourceConfig.cmake) >/dev/null
mv tree/jogak*.deb tree/jogak*.tar.gz .
rm -rf tree
mv first prefix
cp "$root/examples/example.json" "$root/tests/command/solutions/quirks.py" .
mkdir user
cp "$root/tests/install/CMakeLists.txt" "$root/examples/embed.c" user
cp user/embed.c user/embed.cpp
placement="piece [0,2], 3 turns, into hole [0,0]"

expect "the command solves" 14 prefix/bin/jogak solve example.json
expect "the command checks" accepted prefix/bin/jogak check quirks.py
expect "the man page" "jogak solve" man -l prefix/share/man/man1/jogak.1
# shellcheck disable=SC2016 # for the inner shell to expand
expect "bash completion" rotate bash -c '. prefix/share/bash-completion/completions/jogak
    COMP_WORDS=(jogak solve --symmetry r) COMP_CWORD=3; _jogak; echo "${COMPREPLY[@]}"'

libraries=$(dirname "$(find "$work/prefix" -name libjogak.a)")
foreign_names() {
    { nm -D --defined-only "$libraries/libjogak.so.1" && nm -g --defined-only "$libraries/libjogak.a"; } |
        awk 'NF == 3 && $3 !~ /^jogak_/ { count++ } END { print "found " count + 0 " in all" }'
}
expect "only jogak_ names" "found 0 in" foreign_names

read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs jogak)
cc -std=c99 -Wall -Wpedantic -Werror user/embed.c "${flags[@]}" -o in_c
c++ -std=c++11 -Wall -Wpedantic -Werror user/embed.cpp "${flags[@]}" -o in_cpp
for program in in_c in_cpp; do
    expect "pkg-config, $program" "$placement" env LD_LIBRARY_PATH="$libraries" ./$program
done

# The source archive is what gets fetched, which proves it whole too.
tar xf jogak*.tar.gz
mv jogak-*/ source
git -C source init -q -b main
git -C source add .
git -C source -c user.name=test -c user.email=test@example.org commit -qm source
build user found -DCMAKE_PREFIX_PATH="$work/prefix"
build user fetched -DJOGAK_GIT="file://$work/source" -DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON --no-warn-unused-cli
for program in {found,fetched}/{in_c,in_cpp}; do
    expect "CMake, $program" "$placement" "$program"
done
expect "FetchContent needs no libpng or cmocka" none sh -c 'grep -E "^(CMOCKA|PNG)_LIBRARY" fetched/CMakeCache.txt || echo none'

dpkg-deb -x jogak*.deb unpacked
expect "the .deb's command" 14 unpacked/usr/bin/jogak solve example.json
lintian --fail-on error jogak*.deb
expect "pkg-config knows the prefix" "$work/prefix" realpath "$(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --variable=prefix jogak)"
mkdir picky
printf 'cmake_minimum_required(VERSION 4.4)\nproject(picky C)\nfind_package(jogak REQUIRED COMPONENTS gui)\n' >picky/CMakeLists.txt
expect "an unknown component" "no component named gui" sh -c "cmake -S picky -B picky/tree -DCMAKE_PREFIX_PATH='$work/prefix' 2>&1 || true"
