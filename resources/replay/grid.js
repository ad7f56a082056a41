// The parents and children. Only the rows and columns in view are made, so size costs nothing.

const BLOCKS = { parents: "p", children: "c" };
const rowsOf = (id) => (id === "parents" ? whole.names.length : view.offspring);
const SCROLL_BAR = 16;
const size = {};
const followed = {}; // Where each block and the pan were put, to tell if the reader has moved them.

function fitGrid() {
  const [grid, phone] = [byId("grid"), onPhone()];
  const letter = phone ? 7 : 8.3;
  const digits = String(Math.max(whole.names.length, view.offspring)).length;
  size.notes = Math.ceil(Math.max(Math.max(valueLength(), 5) * letter + 46, (2 * digits + 7) * letter));
  size.label = Math.ceil(Math.max(digits + 4, phone ? 6 : 7) * letter + 6);
  // Migrants have the next generation's numbers, so the parents' would name others.
  byId("parentsCard").hidden = view.stage === MIGRATE;
  byId("childrenCard").hidden = view.stage === EVALUATE;
  const room = byId(view.stage === MIGRATE ? "childrenCard" : "parentsCard").clientWidth - (phone ? 16 : SCROLL_BAR) - size.label - size.notes;
  // A bit can do without its digit, since its shade says the same.
  size.columns = clamp(Math.floor(room / (isBits ? 5 : Math.ceil(10 * CELL_EMS))), 1, whole.length);
  size.cell = Math.floor(Math.min(room / size.columns, 18 * CELL_EMS + 24));
  byId("panning").hidden = size.columns === whole.length;
  byId("pan").max = whole.length - size.columns;
  const breeding = view.stage === EVALUATE ? 2 * view.lines.length : view.offspring + 1.3 * (view.mostLines + 1);
  const rows = (view.stage === MIGRATE ? 0 : whole.names.length + !!view.secret) + breeding;
  const height = grid.clientHeight - 76 - byId("panning").offsetHeight;
  // Rows are squeezed only if that saves scrolling.
  size.row = phone ? 22 : height < 13 * rows ? 17 : Math.min(Math.floor(height / rows), 36);
  size.type = size.cell < 10 * CELL_EMS + 1 && isBits ? 0 : clamp(Math.min(size.cell / CELL_EMS, size.row - 4), 10, 16);
  sizeRows(grid, size);
  styled(byId("childrenCard"), { "--least-rows": Math.min(view.offspring, 2) });
  for (const id in BLOCKS) {
    byId(id).firstChild.style.height = rowsOf(id) * size.row + "px";
    fill(byId(id + "Headings"), view[id + "Headings"].map((heading) => html("span", "", heading)));
  }
}

function scrollToRow(id, row) {
  const [block, top] = [byId(id), row * size.row];
  if (top < block.scrollTop || top + size.row > block.scrollTop + block.clientHeight) {
    block.scrollTop = top - size.row * Math.floor(block.clientHeight / size.row / 2);
  }
}

function panToStep() {
  const [pan, place] = [byId("pan"), placesInHand()[0]];
  if (place <= +pan.value || place >= +pan.value + size.columns) pan.value = place - (size.columns >> 1);
}

function drawBlock(id) {
  const block = byId(id);
  const first = Math.floor(block.scrollTop / size.row);
  const count = Math.min(Math.ceil(block.clientHeight / size.row) + 1, rowsOf(id) - first);
  const rows = upTo(count).map((offset) => {
    const number = first + offset;
    const row = geneRow(view[BLOCKS[id] + number], +byId("pan").value, size.columns);
    const [bar, [shade, ink]] = [view[id + "Bars"][number] || 0, whole.ramp[view[id + "Shades"][number] || 0]];
    if (id === "children") row.classList.toggle("current", view.childrenInView.includes(number));
    styled(row, { top: number * size.row + "px", "--bar": bar + "%", "--shade": shade, "--on": ink });
    const home = whole.islands[Math.floor((number * whole.islands.length) / rowsOf(id))];
    if (whole.islands.length > 1) row.style.boxShadow = `inset 4px 0 ${home}`;
    return standsFor(row, BLOCKS[id] + number);
  });
  fill(block.firstChild, rows);
}

// Without their question marks, covered cells would look like ones. So they become one cover.
function secretRow(first) {
  const row = geneRow(view.secret, first, size.columns);
  if (!size.type) fill(row.querySelector(".genes"), [html("span", "gene t9 cover", "? ? ? hidden ? ? ?")]);
  return row;
}

function drawColumns() {
  const first = +byId("pan").value;
  byId("columns").textContent = `${first + 1}–${first + size.columns}`;
  fill(byId("secret"), view.secret ? [secretRow(first)] : []);
  drawStep();
}

// The grid follows the step. But after a resize, what the reader has moved stays where it is.
function drawGrid(resized) {
  if (pictureLeads) return drawStep();
  const [pan, rowBefore] = [byId("pan"), size.row];
  const scrolls = { parents: byId("parents").scrollTop, children: byId("children").scrollTop };
  const inHand = { parents: view.parentInView, children: view.childrenInView[0] || 0 };
  fitGrid();
  if (!resized || pan.value === followed.pan) {
    panToStep();
    followed.pan = pan.value;
  }
  drawColumns();
  for (const id in BLOCKS) {
    if (resized && scrolls[id] !== followed[id]) {
      byId(id).scrollTop = (scrolls[id] * size.row) / rowBefore;
    } else {
      scrollToRow(id, inHand[id]);
      followed[id] = byId(id).scrollTop;
    }
    drawBlock(id);
  }
}

for (const id in BLOCKS) {
  byId(id).addEventListener("scroll", () => {
    if (pictureLeads) return;
    drawBlock(id);
    light();
  });
}
byId("pan").addEventListener("input", () => {
  drawColumns();
  Object.keys(BLOCKS).forEach(drawBlock);
  light();
});
byId("pan").addEventListener("pointerup", (event) => event.target.blur());
