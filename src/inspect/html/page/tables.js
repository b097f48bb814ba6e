// The tables that a curator downloads. Each has what the model already has too, and so replaces the last.

/** These follow `defused` in input/formulas.rs and `guarded` in input/table.rs, which `build` undoes. */
const defused = (cell) => cell.replace(/^(?=['"]*#)|(?<=^|[;\t\r\n])(?=['"]*[=+\-@＝＋－＠])/g, "'");
const guarded = (cell) => cell.replace(/(?<=^|[;,])(?='*[=+\-@＝＋－＠])/g, "'");

const TABLES = {
  pins: {
    file: "overrides.csv",
    option: "--overrides",
    columns: ["id", "sentence", "scope", "replaces"],
    cells: ({ ids, sentence, scope, replaces }) => [ids.join(" | "), sentence, scope, replaces].map(defused),
  },
  words: {
    file: "verbs.csv",
    option: "--lexicon",
    // No kind starts with "#", which would make its row a comment.
    columns: ["kind", "concept", "verb", "noun", "use", "source"],
    cells: ({ concept, verb, noun, source }) => ["event", concept, verb, noun, verb || noun ? "say" : "match", source].map(guarded),
  },
};

/** CSV, with the byte-order mark by which a spreadsheet knows that it is UTF-8. */
function tableText(kind) {
  const { columns, cells } = TABLES[kind];
  const quoted = (cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const rows = [columns, ...allCurrent(kind).map(([, value]) => cells(value))];
  return `\ufeff${rows.map((row) => `${row.map(quoted).join(",")}\n`).join("")}`;
}

function download(kind) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([tableText(kind)], { type: "text/csv" }));
  anchor.download = TABLES[kind].file;
  anchor.click();
}
