#!/usr/bin/env bash
# Checks that the Snakemake workflow gives the very model that one `build` does, as a small corpus
# changes, and that it does no more work than it must.
#
# Usage: scripts/check-workflow.sh [--short] [SNAKEMAKE OPTIONS]    (default: --cores 2)
#
#   --short      only the first night and one change, for an executor that is slow to schedule
#   FRAMEWRIGHT  the binary to check (default: target/debug/framewright)
#   SNAKEMAKE    the snakemake to run (default: the one on the path)
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
binary=$(realpath -e "${FRAMEWRIGHT:-${CARGO_TARGET_DIR:-$root/target}/debug/framewright}")
snakemake=$(realpath -es "$(command -v "${SNAKEMAKE:-snakemake}" || echo snakemake)")
short=false shards=4
if [[ ${1:-} == --short ]]; then
    short=true shards=2
    shift
fi
(($#)) || set -- --cores 2
executor=("$@")

dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT
cd "$dir"
export XDG_CACHE_HOME=$dir/cache
logs=framewright-work/logs

fail() {
    tail -n 40 snakemake.log "$logs"/*.log calls >&2 || true
    echo "check-workflow: $night: $*" >&2
    exit 1
}

# conllu FILE OBJECT ID...: a sentence for each document.
conllu() {
    local file=corpus/$1 object=$2 id
    shift 2
    mkdir -p "$(dirname "$file")"
    for id; do
        printf '# newdoc id = PMID-%s\n' "$id"
        printf '%s\t%s\t%s\t%s\t%s\t_\t%s\t%s\t_\t_\n' \
            1 Filters filter NOUN NNS 2 nsubj \
            2 block block VERB VBP 0 root \
            3 "$object" "$object" NOUN NN 2 obj
        echo
    done >"$file"
}

# pubmed NUMBER TEXT ID...: a record for each id, and a deletion for each -ID.
pubmed() {
    local file=corpus/pubmed26n$1.xml.gz text=$2 id
    shift 2
    {
        echo '<PubmedArticleSet>'
        for id; do
            if ((id < 0)); then
                echo "<DeleteCitation><PMID>${id#-}</PMID></DeleteCitation>"
            else
                echo "<PubmedArticle><MedlineCitation><PMID>$id</PMID><Article><Abstract>"
                echo "<AbstractText>$text</AbstractText>"
                echo '</Abstract></Article></MedlineCitation></PubmedArticle>'
            fi
        done
        echo '</PubmedArticleSet>'
    } | gzip >"$file"
}

# article ID.VERSION TEXT IS_RETRACTED: a folder as PMC ships it.
article() {
    local stem=corpus/pmc/$1/$1
    mkdir -p "corpus/pmc/$1"
    echo "<article><front><article-meta><article-id pub-id-type=\"pmc\">${1%.*}</article-id>" \
        "</article-meta></front><body><p>$2</p></body></article>" >"$stem.xml"
    echo "Twins block nothing." >"$stem.txt"
    echo "{\"pmcid\": \"${1%.*}\", \"is_retracted\": $3}" >"$stem.json"
    printf '%%PDF-1.7\n\0\1\2' >"$stem.pdf"
}

run_workflow() {
    : >calls
    "$snakemake" -s "$root/scripts/Snakefile" "${executor[@]}" \
        --config toml=framewright.toml binary="$dir/framewright" shards=$shards >snakemake.log 2>&1
}

# night NAME: runs the workflow, and compares its model with that of one process.
night() {
    night=$1
    run_workflow || fail "the workflow failed"
    "$binary" build --quiet --out one.model 2>one.log || (($? == 3)) || fail "$(cat one.log)"
    cmp cell.model one.model || fail "the models differ"
    # The merge mends counts that are wrong, so an equal model does not yet vouch for the workflow.
    grep -q 'mined .* again' "$logs/build.log" && fail "the merge had to mine again"
    mined=$(grep '^mine' calls | grep -vc -e --without || true)
    corrected=$(grep -c -e --without calls || true)
    echo "$night: the same model; mined $mined, corrected $corrected ($SECONDS s)"
}

# The binary, but it logs its calls, and fails once for each marker that names its command.
cat >framewright <<END
#!/bin/sh
[ "\$1" = files ] || echo "\$*" >>'$dir/calls'
rmdir '$dir/fail-'"\$1" 2>/dev/null && exit 1
exec '$binary' "\$@"
END
chmod +x framewright
cat >framewright.toml <<END
kb = ["kb.jsonl"]
corpus = ["corpus"]
exclude = ["drafts/", "*.{bak,old}"]
parser = "sh '$root/fixtures/parser/second-word.sh' /dev/null"
no-wordnet = true
keep_going = true
threads = 1
out = "cell.model"
END
echo '{"event":"Block","args":[{"role":"agent","entity":"Filter"},{"role":"object","entity":"Ion"}]}' >kb.jsonl

for part in 1 2 3 4 5 6; do
    conllu "parsed/part$part.conllu" "ion$part" "${part}1" "${part}2" "${part}3"
done
conllu drafts/part1.conllu draft 901
conllu parsed/part1.old draft 902
conllu .hidden/part1.conllu draft 903
ln -s part2.conllu corpus/parsed/twice.conllu
pubmed 0001 "Filters block ions." 1 2 3 4 5 6
pubmed 0002 "Gates block salts." 1 7 11 21 -2
pubmed 0003 "Pumps block acids." 2 31 -3 -41 -51
pubmed 0004 "" -7 -61
article PMC100.1 "Filters block water." false
article PMC100.2 "Filters block sugars." false
article PMC200.1 "Filters block light." true
article PMC300.1 "Valves block ions." false
article PMC400.1 "Walls block ions." false
echo '{"pmcid": "PMC400", "is_retracted": true}' >corpus/retractions.json

mkdir fail-mine
night "first night, with a job that fails once"
[[ ! -d fail-mine ]] || fail "no job failed"
((mined == shards + 1)) || fail "expected $shards shards and one retry"
((corrected > 0)) || fail "no revision crossed shards, so this proves nothing"

pubmed 0005 "Dams block ions." 4 12 -22
rm corpus/pubmed26n0003.xml.gz
night "an update comes and another goes"
$short && exit

night "nothing new"
[[ ! -s calls ]] || fail "expected no job"

conllu parsed/part7.conllu ion7 71
night "a new file"
((mined == 1 && corrected <= 1)) || fail "expected one shard to be mined"

# The rename puts the deletions before the records, and the edit keeps the size and the time.
mv corpus/pubmed26n0004.xml.gz corpus/pubmed26n0000.xml.gz
touch -r corpus/parsed/part3.conllu before
conllu parsed/part3.conllu ion9 31 32 33
touch -r before corpus/parsed/part3.conllu
head -c 40 corpus/pubmed26n0001.xml.gz >corpus/cut.xml.gz
night "a rename, an edit and a cut-off file"
grep -q 'left out; see' snakemake.log || fail "expected a warning of the cut-off file"

echo '{"event":"Block","args":[{"role":"agent","entity":"Gate"},{"role":"object","entity":"Salt"}]}' >>kb.jsonl
night "a new term"
((mined == shards)) || fail "expected every shard to be mined"

sed -i 's/^kb = .*/cases = true/' framewright.toml
echo 'corpus-list = "more.txt"' >>framewright.toml
conllu ../listed.conllu pebble 81
printf '\xef\xbb\xbf%s\r\n \n' "$dir/listed.conllu" >more.txt
night "cases without a KB, and a list of files"
((mined == shards)) || fail "expected every shard to be mined"
[[ $("$binary" inspect --model cell.model --cases) == *"OBJECT: pebble"* ]] || fail "expected the listed file's case"

cp framewright.toml with-command.toml
sed -i '/^parser = /d' framewright.toml
echo 'allow-shrink = true' >>framewright.toml
mkdir texts
echo "The sieves removed the gravel." >texts/sieves.txt
sed -i 's/^corpus = .*/corpus = ["corpus", "texts"]/' framewright.toml
night "the default parser, for one folder of two"
[[ $("$binary" inspect --model cell.model --cases) == *gravel* ]] || fail "expected one folder to be parsed"
grep -q 'not parsed was passed over' one.log || fail "expected the other's text to be passed over"

echo 'parser = "builtin"' >>framewright.toml
night "the built-in parser for all"
grep -q 'not parsed was passed over' one.log && fail "expected both folders to be parsed"

mv with-command.toml framewright.toml
night "a command again"

night="a corpus that shrinks"
: >more.txt
last=$(grep -l part7 framewright-work/lists/*.txt)
find corpus ! -type d ! -name part7.conllu -delete
run_workflow && fail "expected the build to refuse"
grep -q -e --allow-shrink "$logs/build.log" || fail "the workflow failed for another reason"
cmp cell.model one.model || fail "the old model is gone"
[[ $(echo framewright-work/lists/*.txt) == "$last" ]] || fail "expected one shard to be left"

echo 'allow-shrink = true' >>framewright.toml
night "emptied shards, once allowed"
((mined == 0)) || fail "expected no shard to be mined"
