#!/usr/bin/env bash
# Makes pipeline/parser/weights.bin from the reference data. Every step is seeded. It takes about an
# hour on two cores; a step whose result is in the work folder is not run again.
#
# Usage: scripts/train-parser.sh DATA [WORK]    (default WORK: target/train-parser)
#
# It needs micromamba, with which it installs PyTorch and spaCy in the work folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
data=$(realpath -e "${1:?usage: train-parser.sh DATA [WORK]}")
work=${2:-$root/target/train-parser}
teacher=$root/pipeline/parser/teacher
mkdir -p "$work"
cd "$work"

# With more threads, sums would be taken in an order that varies.
export OMP_NUM_THREADS=1 MKL_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE=1 LC_ALL=C.UTF-8
python=env/bin/python
[[ -x $python ]] || micromamba create -q -y -p "$PWD/env" -c conda-forge python=3.13 \
    pytorch-cpu=2.14 scikit-learn=1.9 spacy=3.8 spacy-model-en_core_web_md=3.8 click

trainer() {
    cargo run --quiet --locked --release --manifest-path "$root/Cargo.toml" \
        --package framewright-parser --features train --example train -- "$@"
}

# result FILE COMMAND...: the command's output becomes the file, once it is whole.
result() {
    local file=$1
    shift
    [[ -e $file ]] || { "$@" >"$file.draft" && mv "$file.draft" "$file"; }
}

craft() {
    awk '$2 != "test" { print "conllu/" $1 ".conllu" }' "$data/craft-split.tsv" |
        tar --extract --gzip --to-stdout --file "$data/corpus/craft.tar.gz" --files-from -
}

text_of_lines() {
    gzip -dc "$@" | trainer tokenise
}

text_of_trees() {
    gzip -dcf "$1" | sed -n 's/^# text = //p' | trainer tokenise
}

# Every fifth sentence from this one on. The teacher's time grows with the cube of the length.
label_fifth() {
    awk -v first="$1" 'NR % 5 == first && NF <= 80' literature.txt >"part$1.txt"
    $python "$teacher/label.py" teacher vectors.npz teacher.pt "part$1.txt"
}

# CRAFT has no "I" or "you" and hardly a question, so spaCy labels the sentences with such a word.
PERSONAL="^(I|[Yy]our?|[Mm][ye]|[Pp]lease|[?!]|n't|'(m|d|ve|re|ll))$"

personal_text() {
    awk -v word="$PERSONAL" '{ for (i = 1; i <= NF; i++) if ($i ~ word) { print; next } }' literature.txt
}

impersonal_trees() {
    awk -v word="$PERSONAL" -v RS= -F '\n' '{
        for (i = 1; i <= NF; i++) if (split($i, row, "\t") && row[2] ~ word) next
        print $0 "\n"
    }' "$@"
}

result craft.conllu craft
result craft.txt text_of_trees craft.conllu
result textbook.txt text_of_trees "$data/corpus/textbook.conllu.gz"
result literature.txt text_of_lines "$data"/literature/open/*.gz
result general.txt text_of_lines "$data"/general/*.gz

[[ -e clusters.tsv ]] ||
    $python "$teacher/vectors.py" vectors.npz clusters.tsv literature.txt general.txt textbook.txt craft.txt
[[ -e teacher.pt ]] || $python "$teacher/train.py" vectors.npz craft.conllu teacher.pt

result part0.conllu label_fifth 0 &
result part1.conllu label_fifth 1
wait $!
result teacher.conllu impersonal_trees part0.conllu part1.conllu
result personal.txt personal_text
for text in general textbook personal; do
    result $text.conllu $python "$teacher/label.py" spacy $text.txt
done
result spacy.conllu cat general.conllu textbook.conllu personal.conllu

trainer train clusters.tsv craft.conllu teacher.conllu spacy.conllu "$root/pipeline/parser/weights.bin"
