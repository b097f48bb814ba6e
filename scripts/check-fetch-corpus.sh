#!/usr/bin/env bash
# Checks fetch-corpus.sh, without a network, on a repository that is laid out as CRAFT's.
#
#   FRAMEWRIGHT  the binary that reads what was fetched (default: target/debug/framewright)
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
binary=$(realpath -e "${FRAMEWRIGHT:-${CARGO_TARGET_DIR:-$root/target}/debug/framewright}")
dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT
mirror=$dir/mirror
trees=structural-annotation/dependency/conllu
export CRAFT_URL=file://$mirror GIT_ALLOW_PROTOCOL=file GIT_CONFIG_GLOBAL=/dev/null
unset CRAFT_TAG

fail() {
    cat "$dir/log" >&2
    echo "check-fetch-corpus: $*" >&2
    exit 1
}

fetch() {
    "$root/scripts/fetch-corpus.sh" "$@" 2>"$dir/log"
}

# refuses MESSAGE ARGUMENT...: the script fails with that message, and changes nothing.
refuses() {
    local message=$1 before
    shift
    before=$(find . | sort)
    fetch "$@" && fail "expected a failure with \"$message\""
    grep -qF "$message" "$dir/log" || fail "expected \"$message\""
    [[ $(find . | sort) == "$before" ]] || fail "the failure with \"$message\" left something behind"
}

release() {
    git add --all
    git commit --quiet --message "$1"
    git tag --annotate --message "$1" "$1"
}

# lose OBJECT: a fetch that asks for it will fail.
lose() {
    local id
    id=$(git -C "$mirror" rev-parse "$1")
    rm -f "$mirror/.git/objects/${id:0:2}/${id:2}"
}

git init --quiet --initial-branch master "$mirror"
cd "$mirror"
git config user.name check
git config user.email check@example.org
git config uploadpack.allowFilter true
mkdir -p articles/txt articles/nxml "$trees"
cp "$root/fixtures/raw/article.xml" "articles/nxml/An article.nxml"
cp "$root/fixtures/demo/corpus.txt" articles/txt/1.txt
release no-trees
gzip -dc "$root/fixtures/demo/corpus.conllu.gz" |
    awk -v trees="$trees" '/^# newdoc/ { n++ } { print > (trees "/" n ".conllu") }'
release no-licence
cp "$root/LICENSE-MIT" LICENSE.txt
release v5.0.2
echo "# a later change" >>"$trees/1.conllu"
release later
git checkout --quiet v5.0.2 -- "$trees"
mkdir "$dir/user"
cd "$dir/user"

refuses Usage one two
CRAFT_URL=file://$dir/nowhere refuses "cannot fetch v5.0.2"
CRAFT_TAG=v0 refuses "cannot fetch v0"
CRAFT_TAG=no-trees refuses "has no $trees"
CRAFT_TAG=no-licence refuses "has no LICENSE.txt"
lose "later:$trees/1.conllu"
CRAFT_TAG=later refuses "cannot fetch the files"

lose v5.0.2:articles/txt/1.txt
lose 'no-trees^{tree}'
fetch || fail "the fetch failed, or asked for history or for files that it does not need"
[[ $(ls -A) == craft ]] || fail "expected the folder craft alone"
diff --exclude '*.txt' "$mirror/$trees" craft || fail "the trees are not those of the tag"
cmp "$mirror/LICENSE.txt" craft/LICENSE.txt || fail "the licence is not beside the trees"
grep -q 'University of Colorado' craft/SOURCE.txt || fail "the credit is not beside the trees"

mkdir -p "an empty folder" notes
touch notes/mine
for place in "an empty folder/" new/parents/craft; do
    fetch "$place" || fail "cannot fetch into $place"
    diff craft "$place" || fail "$place has other files"
done
refuses "something else is there" notes
refuses "something else is there" --articles craft
fetch --articles raw || fail "cannot fetch the articles"
diff --exclude '*.txt' "$mirror/articles/nxml" raw || fail "the articles are not those of the tag"
CRAFT_TAG=later refuses "something else is there" craft

rm -rf "$mirror"
fetch || fail "a second run must need no repository"

for corpus in craft "$root/fixtures/demo/corpus.conllu.gz"; do
    "$binary" build --quiet --kb "$root/fixtures/ontology/tutorial.obo" --corpus "$corpus" \
        --out "$(basename "$corpus").model"
done
cmp craft.model corpus.conllu.gz.model || fail "the fetched corpus gives another model than its source"
echo "fetch-corpus.sh fetches the trees alone, and leaves nothing when it fails ($SECONDS s)"
