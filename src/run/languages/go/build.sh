#!/bin/sh
# Puts the solution into package main without moving its lines, and hides its own main.
cd "$OUT" || exit 126
export LC_ALL=C
package='1s/^/package main;/'
if grep -Eq '^[^[:print:]]*package[[:space:]]' "$COPY"; then
    package='s/^package[[:space:]]+[^[:space:];]+/package main/'
fi
sed -i -E -e '1s/^\xEF\xBB\xBF//' -e "$package" -e 's/^func[[:space:]]+main[[:space:]]*\(/func _(/' "$COPY"
cp go/driver.go adapter.go

[ -w "${GOCACHE:-${HOME:-/none}}" ] || export GOCACHE="$OUT/cache"
unset TMPDIR
GOFLAGS='' GO111MODULE=on GOPROXY=off GOTOOLCHAIN=local GOWORK=off GOTMPDIR="$OUT" CGO_ENABLED=0 \
    exec go build -o program submitted.go adapter.go
