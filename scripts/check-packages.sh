#!/usr/bin/env bash
# Checks what users install, as made from the working tree:
#
#   - `cargo install --git` and the crates of `cargo package` each give a binary that runs `demo`
#     once its source is gone;
#   - the lightweight binary is under 5 MB, and words the demo's model as they do.
#
# It shares the target folder, so that dependencies which are built there are not built again.
set -euo pipefail

LIGHTWEIGHT_MAX_BYTES=5000000
CRATES=(framewright-core framewright-parser framewright-pipeline framewright)

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")
export CARGO_TARGET_DIR
cd "$root"

# Cargo takes no crate below target/package for a member of the workspace above. With fixed paths,
# each run's build replaces the last one's.
sources=$root/target/package/check
repository_name=framewright-check-$(cksum <<<"$root" | cut -d ' ' -f 1)
dir=$(mktemp -d)

remove_sources() {
    rm -rf "$sources" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$repository_name"-*
}
trap 'remove_sources; rm -rf "$dir"' EXIT

fail() {
    echo "check-packages: $*" >&2
    exit 1
}

# install_as NAME CARGO OPTIONS...: a quick build, installed in $dir/NAME.
install_as() {
    local name=$1 crate unoptimised=()
    shift
    for crate in "${CRATES[@]}"; do
        unoptimised+=(--config "profile.dev.package.$crate.opt-level=0")
    done
    CARGO_INCREMENTAL=0 cargo install --locked --debug "${unoptimised[@]}" --root "$dir/$name" "$@"
}

install_from_git() {
    local repository=$sources/$repository_name
    local git=(git --git-dir "$repository" --work-tree "$root" -c user.name=check -c user.email=)
    git init --quiet --bare --initial-branch main "$repository"
    "${git[@]}" add --all
    "${git[@]}" commit --quiet --no-gpg-sign --no-verify --message "The working tree"
    install_as git --git "file://$repository"
}

# Each crate is built here from its own files, so cargo need not verify them too.
install_from_crates() {
    local version crate file patches=()
    version=$(cargo pkgid | sed 's/.*[#@]//')
    cargo package --locked --workspace --exclude framewright-python --allow-dirty --no-verify
    mkdir -p "$sources"
    for crate in "${CRATES[@]}"; do
        local folder=$sources/$crate-$version
        tar --extract --touch --directory "$sources" --file "$CARGO_TARGET_DIR/package/$crate-$version.crate"
        for file in README.md LICENSE-MIT LICENSE-APACHE; do
            [[ -s $folder/$file ]] || fail "the crate $crate has no $file"
        done
        # The crates before this one stand in for the registry's. Only their lines of its lock file change.
        cargo update --workspace "${patches[@]}" --manifest-path "$folder/Cargo.toml"
        if [[ $crate == framewright ]]; then
            install_as crates "${patches[@]}" --path "$folder"
        else
            cargo check --locked "${patches[@]}" --manifest-path "$folder/Cargo.toml"
        fi
        patches+=(--config "patch.crates-io.$crate.path='$folder'")
    done
}

# check_demo NAME: keeps the sentences in $dir/NAME/sentences.
check_demo() {
    (cd "$dir/$1" && bin/framewright demo --dir demo) | grep -v '^\$ ' >"$dir/$1/sentences" ||
        fail "$1: the demo failed"
    [[ $(grep -c '^[[:alnum:]].*\.$' "$dir/$1/sentences") == "$(grep -c . fixtures/demo/kb.jsonl)" ]] ||
        fail "$1: expected a sentence for each event of the demo, and got: $(cat "$dir/$1/sentences")"
    echo "$1: the demo runs without its source ($SECONDS s)"
}

check_lightweight() {
    local binary=$CARGO_TARGET_DIR/release/framewright bytes
    cargo build --locked --release --no-default-features
    bytes=$(wc -c <"$binary")
    ((bytes < LIGHTWEIGHT_MAX_BYTES)) ||
        fail "the lightweight binary has $bytes bytes, and must have under $LIGHTWEIGHT_MAX_BYTES"
    "$binary" generate --model "$dir/crates/demo/demo.model" | diff "$dir/crates/sentences" - ||
        fail "the lightweight binary words the demo differently"
    echo "lightweight: $bytes bytes, and the same sentences ($SECONDS s)"
}

remove_sources
install_from_git
install_from_crates
remove_sources
check_demo git
check_demo crates
check_lightweight
