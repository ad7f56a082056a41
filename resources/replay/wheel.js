// The wheel. A turn is a share of the full circle, clockwise from the top.

const RIM = 128;
const point = (turn, radius) => [radius * Math.sin(2 * Math.PI * turn), -radius * Math.cos(2 * Math.PI * turn)];
const spoke = (turn, from, to) => `M${point(turn, from)}L${point(turn, to)}`;

// Each arc is drawn in halves, since one arc cannot be a whole circle.
function sector(start, end, inner, outer) {
  const arcs = (radius, clockwise, to) =>
    [(start + end) / 2, to].map((turn) => `A${radius},${radius} 0 0 ${clockwise} ${point(turn, radius)}`).join("");
  return `M${point(start, outer)}${arcs(outer, 1, end)}L${point(end, inner)}${arcs(inner, 0, start)}Z`;
}

function sliceColour(row) {
  const side = view.mates.indexOf(row);
  const shades = view.stage === MIGRATE ? view.childrenShades : view.parentsShades;
  return side < 0 ? ramp(shades[row] / 100) : named("parent_" + "ab"[side]);
}

function ring(edges, inner, outer) {
  return whole.names.map((_, row) => {
    const side = view.mates.indexOf(row);
    // A mate's slice stands out by its size as well as its colour.
    const d = sector(edges[row], edges[row + 1], inner, outer + 5 * (side >= 0 && outer === RIM));
    const slice = svg("path", `slice${whole.names.length <= 120 ? " parted" : ""}`, { d });
    return standsFor(styled(slice, { fill: sliceColour(row) }), "p" + row);
  });
}

function sliceNames(middle) {
  const { edges, chances } = view.wheel;
  return chances.flatMap(([row, chance]) => {
    const [x, y] = point(middle(row), 0.76 * RIM);
    const arc = (edges[row + 1] - edges[row]) * 2 * Math.PI * 0.76 * RIM;
    const name = whole.names[row];
    const lines = arc > 42 ? [name, chance] : arc > 8 * name.length + 6 ? [name] : [];
    const ink = inkOn(sliceColour(row));
    return lines.map((line, at) => styled(svg("text", "", { x, y: y + 14 * at - 7 * (lines.length - 1) }, line), { fill: ink }));
  });
}

function badges(turns) {
  return turns.flatMap((turn, side) => {
    // B's badge leans away if it would cover A's.
    const gap = ((turn - turns[0] + 1.5) % 1) - 0.5;
    const lean = side && Math.abs(gap) < 0.025 ? (gap < 0 ? -0.025 : 0.025) - gap : 0;
    const [x, y] = point(turn + lean, RIM + 13);
    return [
      svg("path", "now", { d: `M${point(turn, RIM - 4)}L${x},${y}` }),
      standsFor(svg("circle", `mate t${side + 1}`, { cx: x, cy: y, r: 9 }), "p" + view.mates[side]),
      svg("text", "light", { x, y }, "AB"[side]),
    ];
  });
}

function drawWheel() {
  const { title, key, edges, rawEdges } = view.wheel;
  byId("wheelTitle").textContent = title;
  byId("wheelKey").textContent = key;
  const middle = (row) => (edges[row] + edges[row + 1]) / 2;
  const [first, stop] = view.landed || [0, 0];
  const landed = upTo(stop).slice(first).map((spin) => `M${point(view["m" + spin], RIM + 5)}h0`);
  const pointers = (view.pointers || []).map((turn) => spoke(turn, RIM - 3, RIM + 7));
  fill(byId("wheel"), [
    ...(rawEdges ? [...ring(edges, 0.46 * RIM, RIM), ...ring(rawEdges, 0, 0.42 * RIM)] : ring(edges, 0, RIM)),
    ...sliceNames(middle),
    svg("path", "landed", { d: landed.join("") }),
    svg("path", "pointers", { d: pointers.join("") }),
    // Where no marble made the pick, it is marked mid-slice.
    ...badges(view.marbles.length ? view.marbles : view.mates.map(middle)),
  ]);
}
