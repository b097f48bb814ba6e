// Finds a sentence's participants in a curator's text, by the rule of `relink` in generate/pinned.rs.

/** The runs of letters and digits, in lower case and without a plural's "s", with their spans in characters. */
function wordsOf(whole) {
  const words = [];
  [...whole].forEach((character, at) => {
    if (!/[\p{Alphabetic}\p{N}]/u.test(character)) return;
    if (words.at(-1)?.end !== at) words.push({ word: "", start: at });
    words.at(-1).word += character;
    words.at(-1).end = at + 1;
  });
  return words.map((each) => ({ ...each, word: each.word.toLowerCase().replace(/s+$/, "") }));
}

function spanOf(phrase, words) {
  const wanted = wordsOf(phrase);
  const at = words.findIndex((_, first) => wanted.every(({ word }, index) => words[first + index]?.word === word));
  return wanted.length && at >= 0 ? { start: words[at].start, end: words[at + wanted.length - 1].end } : undefined;
}

/** The links of a `generated` sentence of these events as they are in `own`, and the participants that it leaves out. */
function relink(own, generated, told) {
  const [words, characters, leftOut] = [wordsOf(own), [...generated.text], []];
  const args = told.flatMap((event) => flat(event.args, "args"));
  const find = (links) => links.flatMap((link) => {
    const inner = find(link.links);
    const label = args.find((arg) => arg.role === link.role && arg.name === link.entity)?.label ?? link.entity;
    const span = spanOf(characters.slice(link.start, link.end).join(""), words) ?? inner[0] ?? spanOf(label, words);
    if (!span && !link.links.length) leftOut.push(`${link.role.label}: ${label}`);
    return span ? [{ ...link, start: span.start, end: span.end, links: inner }] : [];
  });
  return { links: find(generated.links), leftOut: distinct(leftOut) };
}
