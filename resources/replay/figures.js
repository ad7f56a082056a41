// The one painter in the browser. Figures arrive as SVG, whose text drawing/svg.py has escaped.

const markup = (places) => places.map((place) => (place < 0 ? whole.layers[-1 - place] : generation.elements[place])).join("");

function paint(node, [width, height, ...places]) {
  node.setAttribute("viewBox", `0 0 ${width} ${height}`);
  node.innerHTML = markup(places);
  return node;
}

const newFigure = (className, figure) => paint(svg("svg", `figure ${className}`, {}), figure);

// A line that moves says how, and this is its path part of the way there.
function pathAt(progress, path, { start, times, grows }) {
  if (start) {
    const from = start.match(/-?\d+/g);
    let at = 0;
    path = path.replace(/-?\d+/g, (end) => Math.round(end * progress + from[at++] * (1 - progress)));
  }
  let pieces = path.split(/(?=M)/);
  if (times) {
    const percents = times.split(" ");
    pieces = pieces.filter((_, at) => percents[at] < 100 * progress);
  }
  const begun = (steps) => steps.slice(0, 1 + Math.ceil(progress * (steps.length - 1))).join("");
  return (grows ? pieces.map((piece) => begun(piece.split(/(?=l)/))) : pieces).join("");
}

// Returns a function that shows the figures at some progress from 0 to 1, or null if nothing moves.
function animator(figures) {
  const lines = figures.flatMap((figure) => [...figure.querySelectorAll("[data-start], [data-times], [data-grows]")]);
  const paths = lines.map((line) => line.getAttribute("d"));
  const show = (progress) => {
    lines.forEach((line, at) => line.setAttribute("d", pathAt(progress, paths[at], line.dataset)));
    for (const figure of figures) figure.classList.toggle("moving", progress < 1);
  };
  return lines.length ? show : null;
}

function drawChances() {
  paint(byId("wheel"), view.tournament || [...view.wheel, ...view.picks]);
  byId("caption").hidden = !!view.tournament;
}
