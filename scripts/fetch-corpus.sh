#!/usr/bin/env bash
# Fetches the articles of CRAFT, or their dependency trees, as a first corpus for `framewright build`.
set -euo pipefail

url=${CRAFT_URL:-https://github.com/UCDenver-ccp/CRAFT.git}
tag=${CRAFT_TAG:-v5.0.2}
what="dependency trees" folder=structural-annotation/dependency/conllu ending=conllu
LICENCE=LICENSE.txt

usage() {
    cat <<END
Usage: scripts/fetch-corpus.sh [--articles] [DIR]

Puts the 97 articles of CRAFT in DIR (default: craft), in CoNLL-U, with their licence and credit.
With --articles they are raw text, in JATS XML. It needs git 2.25 or later.

  CRAFT_URL  the git repository, or a mirror of it (now: $url)
  CRAFT_TAG  its tag or branch (now: $tag)
END
}

fail() {
    echo "fetch-corpus: $*" >&2
    exit 1
}

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    usage
    exit
fi
if [[ ${1:-} == --articles ]]; then
    what=articles folder=articles/nxml ending=nxml
    shift
fi
dir=${1-craft}
if (($# > 1)) || [[ -z $dir || $dir == -* ]]; then
    usage >&2
    exit 2
fi

origin="Fetched from $url at $tag."
if grep -qsxF "$origin" "$dir/SOURCE.txt" && grep -qF "folder $folder," "$dir/SOURCE.txt"; then
    echo "$dir already holds CRAFT $tag; delete it to fetch again" >&2
    exit
fi
if [[ -L $dir || -e $dir && (! -d $dir || -n $(ls -A "$dir")) ]]; then
    fail "$dir: something else is there; name a new folder"
fi
command -v git >/dev/null || fail "git is not installed"

# The corpus is made beside its place and renamed, so it is there whole or not at all.
parent=$(dirname "$dir")
draft=$(mkdir -p "$parent" && mktemp -d "$parent/.fetch-corpus.XXXXXX") ||
    fail "$parent: cannot write here; name another folder"
trap 'rm -rf "$draft"' EXIT
clone=$draft/clone

echo "Fetching CRAFT $tag from $url" >&2
# GitHub would answer a mistyped address by asking for a password.
export GIT_TERMINAL_PROMPT=0
# They are a small part of the repository, so no other file and no history is fetched.
git clone --quiet --no-local --depth 1 --filter blob:none --no-checkout --branch "$tag" \
    --config core.autocrlf=false -- "$url" "$clone" ||
    fail "$url: cannot fetch $tag; check the network, or set CRAFT_URL and CRAFT_TAG"
git -C "$clone" sparse-checkout set --no-cone "/$folder/*.$ending" "/$LICENCE"
git -C "$clone" checkout --quiet || fail "$url: cannot fetch the files of $tag; run this again"

corpus=$clone/$folder
[[ -d $corpus ]] || fail "$url: $tag has no $folder/*.$ending; check CRAFT_URL and CRAFT_TAG"
[[ -f $clone/$LICENCE ]] || fail "$url: $tag has no $LICENCE; check CRAFT_URL and CRAFT_TAG"
articles=("$corpus"/*."$ending")
mv "$clone/$LICENCE" "$corpus"
cat >"$corpus/SOURCE.txt" <<END
The $what of the Colorado Richly Annotated Full-Text (CRAFT) Corpus, by the University of Colorado.
The annotations are under the licence in $LICENCE. The articles are from PubMed Central's Open Access subset,
and each has its own licence, which CRAFT's repository gives under articles/.

Verspoor et al. (2012), "A corpus of full-text journal articles is a robust evaluation tool for revealing
differences in performance of biomedical natural language processing tools", BMC Bioinformatics 13:207.

$origin
Commit $(git -C "$clone" rev-parse HEAD), folder $folder, unchanged.
END

[[ ! -e $dir ]] || rmdir "$dir" || fail "$dir: cannot replace it; name a new folder"
mv "$corpus" "$dir"
echo "$dir: ${#articles[@]} articles; see $LICENCE and SOURCE.txt there" >&2
