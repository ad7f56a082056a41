// The step in hand, set out like a sum, or who survives.

const MOST_BANDS = 3;
const placesInHand = () => (view.pulse.length ? view.pulse : view.cuts);

// Beside a picture, all the genes share one band, with no text if none could be read.
function sizeBesidePicture() {
  const [label, notes] = [7 * LETTER, onPhone() ? 0 : Math.max(valueLength(), 10) * LETTER];
  const room = byId("stepRows").clientWidth - label - notes;
  const columns = clamp(Math.floor(room / 2), 1, whole.length);
  const cell = Math.min(room / columns, 18 * CELL_EMS + 24);
  const type = Math.min(cell / CELL_EMS, 13);
  return { row: onPhone() ? 16 : 20, cell, label, notes, columns, type: type < 8 ? 0 : type };
}

// On a phone the genes are written large, and wrap.
function sizeOnPhone() {
  const [label, notes] = [8 * LETTER, Math.max(valueLength(), 5) * LETTER + 10];
  const room = byId("stepRows").clientWidth - label - notes;
  const most = clamp(Math.floor(room / Math.max(11 * CELL_EMS, 14)), 1, whole.length);
  const columns = Math.ceil(whole.length / Math.ceil(whole.length / most));
  const cell = Math.floor(Math.min(room / columns, 18 * CELL_EMS + 24));
  return { row: 24, cell, label, notes, columns, type: clamp(cell / CELL_EMS, 10, 15) };
}

// Elsewhere they line up with the grid's.
const sizeInGrid = () => ({ ...size, row: Math.round(1.3 * size.row), type: size.type && Math.min(size.type + 2, size.cell / CELL_EMS) });

// The first gene of each band: all the genes if they are few, and otherwise those that matter.
function bandStarts(columns) {
  const count = Math.ceil(whole.length / columns);
  if (onPhone() && count <= MOST_BANDS) return upTo(count).map((band) => band * columns);
  const panned = Math.min(byId("pan").value, whole.length - columns);
  const starts = (onPhone() || pictureLeads) && placesInHand().length ? [] : [panned];
  for (const place of placesInHand()) {
    const shown = starts.some((first) => place >= first && place < first + columns);
    if (!shown) starts.push(clamp(place - (columns >> 1), 0, whole.length - columns));
  }
  return starts.slice(0, MOST_BANDS).sort((one, other) => one - other);
}

function band(first, { columns, label, cell }) {
  const sides = [...view.mask];
  const tints = sides.map((side) => 1 + "AB".indexOf(side));
  const last = Math.min(first + columns, whole.length);
  const top = html("div", "row mask", html("span", "label t0", view.mask && "from"), strip(sides, tints, "", first, columns));
  if (columns < whole.length) top.append(html("span", "notes note", `${first + 1}–${last}`));
  const lines = view.lines.map((who, line) => standsFor(geneRow(view["w" + line], first, columns), who));
  const cuts = view.cuts.filter((at) => at >= first && at < last);
  const marks = cuts.map((at) => styled(html("div", "cut"), { left: label + (at - first) * cell + "px" }));
  return html("div", "band", top, ...lines, ...marks);
}

function drawStep() {
  byId("step").classList.toggle("idle", !view.lines.length && !view.survivors);
  const sizes = pictureLeads ? sizeBesidePicture() : onPhone() ? sizeOnPhone() : sizeInGrid();
  sizeRows(styled(byId("step"), { "--lines": view.mostLines }), sizes);
  const bands = view.lines.length ? bandStarts(sizes.columns).map((first) => band(first, sizes)) : [];
  fill(byId("stepRows"), view.survivors ? [newFigure("survivors", view.survivors[+onPhone()])] : bands);
}
