#!/usr/bin/env bash
# Times Framewright beside gzip and its Python peers, and prints Markdown tables.
#
# Usage: scripts/bench.sh [DATA] [--sentences N] [--runs N] ...    (--help lists the options)
#
#   FRAMEWRIGHT  the binary to time (default: a fresh release build)
#   PYTHON       Python 3.12 or later, for the peers (default: python3.12)
#   FRAMEWRIGHT_PYTHON  a Python with spaCy and en_core_web_md, for the parts `raw` and `parser`
#   BENCH_DIR    the work folder, which takes 3 GB at the default size (default: target/bench)
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=${BENCH_DIR:-$root/target/bench}
python=${PYTHON:-python3.12}

if [[ ! -x $work/venv/bin/pip ]]; then
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 12))'; then
        echo "bench.sh: $python is not Python 3.12 or later; set PYTHON to one that is" >&2
        exit 1
    fi
    "$python" -m venv "$work/venv"
fi
"$work/venv/bin/pip" install --quiet --disable-pip-version-check \
    --requirement "$root/scripts/bench/requirements.txt" >&2

if [[ -z ${FRAMEWRIGHT:-} ]]; then
    target=${CARGO_TARGET_DIR:-$root/target}
    cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$target"
    FRAMEWRIGHT=$target/release/framewright
fi

exec "$work/venv/bin/python" "$root/scripts/bench/run.py" --binary "$FRAMEWRIGHT" --work "$work" "$@"
