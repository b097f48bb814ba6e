// What the corpus has of an event. Every note follows from its count of uses and its learnt word.

function quotation({ text, source, head, frame, marks }) {
  const [characters, parts] = [[...text], []];
  let done = 0;
  for (const [start, end] of marks) {
    parts.push(characters.slice(done, start).join(""), h("strong", characters.slice(start, end).join("")));
    done = end;
  }
  return h("blockquote", h("p.attested", parts, characters.slice(done).join("")),
    h("cite", `“${head}” as `, frameName(frame), source && ` in ${source}`));
}

/** The short form of `evidence`, for a closed row. The badge "no evidence" stands where this is empty. */
function evidenceNote({ uses, learnt }) {
  if (learnt?.counts) return `“${learnt.words}” is learnt from the corpus`;
  return uses > 0 && `${counted(uses, "use")} of its words in the corpus`;
}

function evidence({ best, nearest, uses, learnt }) {
  const note = (words) => h("p.quiet", words);
  if (!data.summary.sentences) return note("This model was built with no corpus.");
  const hasEvidence = uses > 0 || Boolean(learnt?.counts);
  const counts = [
    learnt?.counts && note(`“${learnt.words}” is learnt from the corpus: ${inWords(learnt.counts)}.`),
    uses > 0 && note(`The words of its name are used ${uses === 1 ? "once" : `${number(uses)} times`} in a clause or with a preposition.`),
    !hasEvidence && note("The corpus never has the words of its name in a clause or with a preposition."),
  ];
  if (best.example) return [counts, quotation(best.example)];
  if (nearest) return [counts, note("The nearest sentence is:"), quotation(readExample(nearest))];
  return [counts, hasEvidence && note(data.has_quotations
    ? "The model keeps only a sample of sentences, and none of these is in it."
    : "The model keeps no sentences to quote, as when it is built with --no-examples.")];
}

function factorTable(event) {
  // A factor starts with the name of its role or entity, which need not look like an id.
  const terms = event.args.flatMap((arg) => [arg.role, arg]);
  const labelled = (factor) => {
    const term = terms.find(({ name }) => factor.startsWith(`${name} `));
    return term ? term.label + inWords(factor.slice(term.name.length), [event]) : inWords(factor, [event]);
  };
  const row = ({ name, log, isCorpus }) =>
    h("tr", h("td.number", signed(log)), h("td.quiet", isCorpus ? "corpus" : "prior"), h("td", labelled(name)));
  return h("table.factors", event.factors.map(readFactor).map(row));
}
