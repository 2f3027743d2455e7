#!/bin/sh
# Installs the missing packages that building, and the named make targets, need.
set -eu

missing=
wanted=$(for target in build "$@"; do sed -En "s/^([a-z-]+ )*$target( [a-z-]+)*: //p" packages.txt; done | tr ' ' '\n' | sort -u)
if ! command -v apt-get >/dev/null; then
    echo "Install your system's equivalents of these Debian packages:" "$wanted" >&2
    exit 0
fi
for package in $wanted; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' && continue
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing:$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
