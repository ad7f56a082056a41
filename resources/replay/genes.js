// One row of genes, wherever it is shown.

const COVERED = "9";
const isBits = document.body.matches(".bits");
const LETTER = 7.6; // In pixels: about the width of a digit in a label.
// A cell's width in ems. Only bits can be read with no space between them.
const CELL_EMS = 0.64 * whole.widest + (isBits ? 0.06 : 0.4);

function strip(texts, tints, shades, first, columns) {
  const genes = texts.slice(first, first + columns).map((text, column) => {
    const [tint, level] = [tints[first + column], (shades[first + column] || 0) / whole.deepest];
    const gene = html("span", `gene t${tint}${level === 1 ? " full" : ""}`, tint === COVERED ? "?" : text);
    return styled(gene, { "--level": level });
  });
  return html("span", "genes", ...genes);
}

function geneRow([label, tint, look, ...notes], first, columns) {
  const [text, shades, tints] = generation.table[look].map((place) => generation.table[place]);
  // Spreading a string keeps characters outside the basic plane whole; split("") would not.
  const texts = text && whole.separator ? text.split(whole.separator) : [...text];
  return html(
    "div",
    "row",
    html("span", "label t" + tint, label),
    strip(texts, tints, shades, first, columns),
    html("span", "notes", ...notes.map((note) => html("span", "", note))),
  );
}

// The characters in the longest of the parents' values.
const valueLength = () => whole.names.reduce((most, _, row) => Math.max(most, view["p" + row][3].length), 1);

function sizeRows(node, { row, cell, label, notes, columns, type }) {
  for (const [name, pixels] of Object.entries({ row, cell, label, notes, type, strip: cell * columns })) {
    node.style.setProperty("--" + name, pixels + "px");
  }
}
