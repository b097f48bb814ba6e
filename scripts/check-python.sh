#!/usr/bin/env bash
# Builds the Python package's wheel, installs it in a fresh environment outside the checkout, and
# tests it there. Any arguments go to pytest.
#
# MATURIN names maturin, if it is not on the PATH. The tests compare the package with the binary that
# FRAMEWRIGHT names, or else with the package's own command. The wheel has the dev profile and shares
# the target folder, so that dependencies which are built there are not built again.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if [[ -n ${FRAMEWRIGHT:-} ]]; then
    FRAMEWRIGHT=$(realpath -e "$FRAMEWRIGHT")
fi
dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT

"${MATURIN:-maturin}" build --manifest-path "$root/python/Cargo.toml" --profile dev \
    --compression-method stored --out "$dir/wheels"

python3 -m venv "$dir/env"
"$dir/env/bin/pip" install --quiet --disable-pip-version-check \
    --constraint "$root/.ci/requirements.txt" pytest "$dir"/wheels/framewright-*-abi3-*.whl

# With only these copied, no import can find the package's source.
mkdir "$dir/python" "$dir/docs"
cp -R "$root"/python/{tests,pyproject.toml,README.md} "$dir/python"
cp "$root/docs/python.md" "$dir/docs"
cp -R "$root/fixtures" "$dir"
cd "$dir/python"
"$dir/env/bin/pytest" --quiet "$@"
