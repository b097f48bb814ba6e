// Draws the graph of a group. Its nodes stand in one column, in the order of the text, so it fits any
// window. An edge to the next node runs straight down, any other forward edge runs in a lane on the left,
// and one that leads back runs on the right.

const DRAWING = { width: 340, node: 42, gap: 30, lane: 11, lanes: 66, margin: 4, tip: 7 };
/** More nodes than this are not drawn, since nobody could follow their edges. */
const MOST_NODES = 150;
const EDGE_KINDS = { raises: "raises", lowers: "lowers", leads: "leads to", other: "other relation" };

/** The type of an event, which a drawing must not show as a plain fact if it is denied or uncertain. */
const qualified = ({ isNegated, isHedged, type }) => `${isHedged ? "perhaps " : ""}${isNegated ? "not: " : ""}${type.label}`;
const isActor = ({ role }) => role.class === "actor" || role.name.toLowerCase() === "subject";

/** Where the source relates events, they are the nodes, each under the name of what acts in it. */
function graphOfEvents(group, told) {
  const nodes = new Map(told.map((event) => {
    const actors = event.args.filter(isActor).map((arg) => arg.label).join(", ");
    const objects = event.args.filter((arg) => arg.role.name.toLowerCase() === "object").map((arg) => arg.label);
    const kind = [qualified(event), objects.join(", ")].join(" ").trim();
    return [event.place, { label: actors || kind, detail: actors && kind, events: [event] }];
  }));
  const edges = group.edges.map(([from, to, kind, words]) =>
    ({ from: nodes.get(from), to: nodes.get(to), kind: text(kind), words: text(words), events: [events[from]] }));
  return [[...nodes.values()], edges.filter(({ from, to }) => from && to)];
}

/** Otherwise the participants are the nodes, and each event leads from what acts to what it acts on. */
function graphOfParticipants(told) {
  const [nodes, edges] = [new Map(), []];
  const node = (arg, event) => {
    if (!nodes.has(arg.name)) nodes.set(arg.name, { label: arg.label, detail: "", events: [] });
    nodes.get(arg.name).events.push(event);
    return nodes.get(arg.name);
  };
  for (const event of told.filter(({ args }) => args.length)) {
    const first = event.args.find(isActor) ?? event.args[0];
    const others = event.args.filter((arg) => arg !== first);
    const objects = others.filter(({ role }) => role.class === "undergoer" || role.name.toLowerCase() === "object");
    const [from, verb] = [node(first, event), qualified(event)];
    const products = others.filter(({ role }) => role.class === "output" || role.name === "into");
    for (const arg of objects.length ? [...objects, ...products] : others) {
      const words = objects.includes(arg) ? verb : `${verb} (${arg.role.label})`;
      edges.push({ from, to: node(arg, event), kind: event.isNegated || event.isHedged ? "other" : "leads", words, events: [event] });
    }
  }
  return [[...nodes.values()], edges];
}

/** Gives each edge its side and lane, and each of its ends a port. The edges from one node share a lane. */
function route(nodes, allEdges) {
  nodes.forEach((node, row) => Object.assign(node, { row, ports: { left: [], right: [] }, entering: [] }));
  const edges = [];
  for (const edge of allEdges) {
    const twin = edge.to.entering.find((other) => other.from === edge.from && other.kind === edge.kind);
    if (twin) {
      twin.words = distinct([...twin.words.split("; "), edge.words]).join("; ");
      twin.events.push(...edge.events);
      continue;
    }
    const isStraight = edge.to.row === edge.from.row + 1 && !edge.to.entering.some((other) => !other.side);
    edge.side = isStraight ? "" : edge.to.row > edge.from.row ? "left" : "right";
    edge.to.entering.push(edge);
    edges.push(edge);
  }
  const counts = {};
  for (const side of ["left", "right"]) {
    const bundles = [...Map.groupBy(edges.filter((edge) => edge.side === side), (edge) => edge.from)].map(([from, own]) => {
      const rows = [from.row, ...own.map((edge) => edge.to.row)];
      return { from, own, top: Math.min(...rows), bottom: Math.max(...rows) };
    });
    const lanes = [];
    for (const bundle of bundles.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
      const isFree = (lane) => lane.every((other) => other.bottom < bundle.top || other.top > bundle.bottom);
      const lane = lanes.some(isFree) ? lanes.findIndex(isFree) : lanes.push([]) - 1;
      lanes[lane].push(bundle);
      for (const edge of bundle.own) edge.to.ports[side].push(Object.assign(edge, { lane }));
    }
    // What leaves a node does so on the side towards which it runs.
    for (const { from } of bundles) from.ports[side][side === "left" ? "push" : "unshift"](from);
    counts[side] = lanes.length;
  }
  return [edges, counts];
}

/** The end of an edge at (x, y), heading along (dx, dy): a bar if it lowers, and else an arrowhead. */
function tip(kind, x, y, dx, dy) {
  const { tip: size } = DRAWING;
  if (kind === "lowers") return drawn("path.stop", { d: `M${x - dy * size} ${y - dx * size}L${x + dy * size} ${y + dx * size}` });
  const [baseX, baseY, half] = [x - dx * size, y - dy * size, size * 0.6];
  return drawn("path.tip", { d: `M${x} ${y}L${baseX - dy * half} ${baseY - dx * half}L${baseX + dy * half} ${baseY + dx * half}Z` });
}

const ruler = document.createElement("canvas").getContext("2d");
/** These are the fonts that the style sheet gives a drawing. */
const FONTS = { name: "600 13px system-ui, sans-serif", plain: "11px system-ui, sans-serif" };

/** As much of a text as fits a width. */
function clipped(words, width, font = FONTS.plain) {
  ruler.font = font;
  if (ruler.measureText(words).width <= width) return words;
  // No character is narrower than two units.
  const characters = [...words].slice(0, width / 2);
  while (characters.length && ruler.measureText(`${characters.join("")}…`).width > width) characters.pop();
  return `${characters.join("").trimEnd()}…`;
}

/** `pointer` gives the attributes by which a node or an edge and its passages point to each other. */
function drawing(group, passages, selected, pointer) {
  const told = passages.flatMap((passage) => passage.events);
  const [all, allEdges] = group.edges.length ? graphOfEvents(group, told) : graphOfParticipants(told);
  const nodes = all.slice(0, MOST_NODES);
  const shown = new Set(nodes);
  const [edges, counts] = route(nodes, allEdges.filter(({ from, to }) => shown.has(from) && shown.has(to)));
  const { width, gap, margin } = DRAWING;
  const height = nodes.some((node) => node.detail) ? DRAWING.node : DRAWING.node - 14;
  const step = (side) => Math.min(DRAWING.lane, DRAWING.lanes / counts[side]);
  const room = (side) => margin + (counts[side] && 10 + counts[side] * step(side));
  const [left, right] = [room("left"), width - room("right")];
  const headroom = nodes[0]?.entering.length === 1 ? gap / 2 : 0;
  const top = (node) => margin + headroom + node.row * (height + gap);
  const port = (node, side, user) => top(node) + (height * (node.ports[side].indexOf(user) + 1)) / (node.ports[side].length + 1);
  const isSelected = (item) => item.events.some((event) => event.passage === selected);

  const line = (edge) => {
    const { from, to, side, kind } = edge;
    let shapes;
    if (side) {
      const [x, outward] = side === "left" ? [left, -1] : [right, 1];
      const [laneX, y1, y2] = [x + outward * (10 + (edge.lane + 1) * step(side)), port(from, side, from), port(to, side, edge)];
      const bend = Math.min(6, Math.abs(y2 - y1) / 2) * Math.sign(y2 - y1);
      const [inner, end] = [laneX - outward * 6, x + outward * 3];
      const d = `M${x} ${y1}H${inner}Q${laneX} ${y1} ${laneX} ${y1 + bend}V${y2 - bend}Q${laneX} ${y2} ${inner} ${y2}H${end}`;
      shapes = [drawn("path", { d }), tip(kind, end, y2, -outward, 0)];
    } else {
      const [x, end] = [left + 22, top(to) - 3];
      shapes = [drawn("path", { d: `M${x} ${top(from) + height}V${end}` }), tip(kind, x, end, 0, 1)];
    }
    // The space above a node names the edge that comes straight down, or else its only one.
    const isNamed = !side || to.entering.length === 1;
    const x = left + (side ? 2 : 36);
    return drawn(`g.edge.${kind}${isSelected(edge) ? ".selected" : ""}`, drawn("title", `${from.label} ${edge.words} ${to.label}`), shapes,
      isNamed && drawn("text", { ...(side === "right" ? { x: right - 2, "text-anchor": "end" } : { x }), y: top(to) - (side ? 6 : gap / 2 - 4) },
        clipped(edge.words, right - x)));
  };
  const box = (node) => {
    const [y, inside] = [top(node), right - left - 20];
    const isDue = node.events.some((event) => standing(event.passage).review.length);
    const event = node.events.find((each) => each.passage === selected) ?? node.events[0];
    return drawn(isDue ? "a.node.due" : "a.node",
      { ...pointer(event, node.events, `node ${node.row}`), "aria-current": isSelected(node) && "true" },
      drawn("title", [node.label, node.detail].filter(Boolean).join(": ")),
      drawn("rect", { x: left, y, width: right - left, height, rx: 7 }),
      drawn("text.name", { x: left + 10, y: y + (node.detail ? 18 : height / 2 + 4.5) }, clipped(node.label, inside, FONTS.name)),
      node.detail && drawn("text", { x: left + 10, y: y + 33 }, clipped(node.detail, inside)));
  };
  const sample = (kind) => h("span", drawn("svg", { viewBox: "0 0 26 16", width: 26, height: 16, "aria-hidden": "true" },
    drawn(`g.edge.${kind}`, drawn("path", { d: "M1 8H23" }), tip(kind, 24, 8, 1, 0))), ` ${EDGE_KINDS[kind]}`);
  const kinds = Object.keys(EDGE_KINDS).filter((kind) => edges.some((edge) => edge.kind === kind));
  return nodes.length > 0 && h("figure.card.graph",
    h("figcaption", h("h3", group.edges.length ? "Causal graph" : "Participants"),
      group.edges.length > 0 && h("p.about", kinds.map(sample)),
      all.length > nodes.length && h("p.quiet", `The first ${number(nodes.length)} of ${counted(all.length, "node")}.`)),
    h("div.canvas", drawn("svg", { viewBox: `0 0 ${width} ${top(nodes.at(-1)) + height + margin}` }, edges.map(line), nodes.map(box))));
}
