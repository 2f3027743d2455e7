#!/bin/bash
# Proves each way to install the Python package, from outside the checkout and with the sources gone.
# PYTHON names an interpreter that has pip, NumPy and scikit-build-core. Without it, micromamba
# makes one, since Debian 12 has no scikit-build-core.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

python=${PYTHON:-$work/tools/bin/python}
if [ -z "${PYTHON:-}" ]; then
    micromamba create -qy -p "$work/tools" -c conda-forge python=3.12 pip numpy scikit-build-core >/dev/null
fi
export CMAKE_ARGS="-DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON --no-warn-unused-cli"
export PIP_ROOT_USER_ACTION=ignore
fail() { echo "FAILED: $1" >&2 && exit 1; }
pip() { "$python" -m pip -q "$1" --no-index --no-deps --no-build-isolation --no-cache-dir "${@:2}"; }

(cd "$root" && pip install --target "$work/checkout" .)
(cd "$root" && "$python" -c 'import sys, scikit_build_core.build as b; b.build_sdist(sys.argv[1])' "$work") >/dev/null
if tar tf jogak-*.tar.gz | grep -E '^[^/]+/(build[^/]*|web)/|/node_modules/'; then
    fail "the source archive has more than sources"
fi
pip install --target archive jogak-*.tar.gz

tar xf jogak-*.tar.gz
mv jogak-*/ source
git -C source init -q
git -C source add .
git -C source -c user.name=test -c user.email=test@example.org commit -qm source
pip install --target git "git+file://$work/source"
pip wheel ./source
pip install --target wheel jogak-*-cp311-abi3-*.whl
rm -rf source

cp "$root/examples/example.json" .
cat >use.py <<'END'
import json
import os
from importlib import metadata, resources

import jogak

case = json.load(open("example.json"))
board, table = case["game_board"], case["table"]
assert jogak.__file__.startswith(os.environ["PYTHONPATH"])
assert jogak.__version__ == metadata.version("jogak")
assert all((resources.files(jogak) / name).is_file() for name in ("py.typed", "_core.pyi"))
assert jogak.solve(board, table) == 14
assert jogak.label(table)[1] == len(jogak.shapes(table).regions) == 5
assert "<svg" in jogak.match(board, table)._repr_svg_()
END
for way in checkout archive git wheel; do
    PYTHONPATH=$work/$way "$python" use.py || fail "pip install, $way"
    echo "ok: pip install, $way"
done
PYTHONPATH=$work/wheel /usr/bin/python3 use.py || fail "the wheel on the system's Python and NumPy"
echo "ok: the same wheel on the system's Python and NumPy"
