// A problem's coordinates on a canvas, and their axes.

const THUMBNAIL = 190; // A picture narrower than this has no names on it.
const NUMERALS = Object.fromEntries([...whole.notation.numerals].map((numeral, value) => [numeral, value]));

// A list of numbers, as replay_shapes.py wrote it.
function numbers(table, place) {
  const entry = table[place];
  const text = Array.isArray(entry) ? entry.map((piece) => table[piece]).join("") : entry;
  const base = whole.notation.numerals.length;
  return upTo(text.length / 2).map((at) => {
    const value = NUMERALS[text[2 * at]] * base + NUMERALS[text[2 * at + 1]];
    return value === base * base - 1 ? NaN : value - whole.notation.origin;
  });
}

const groups = (list, size) => upTo(list.length / size).map((at) => list.slice(at * size, (at + 1) * size));
const spanOf = ([low, high]) => high - low;
const aspectOf = ({ toScale, x, y }) => (toScale ? spanOf(x) / spanOf(y) : 1.3);

function ticks(low, high) {
  const rough = (high - low) / 5;
  const gap = [1, 2, 5, 10].map((each) => each * 10 ** Math.floor(Math.log10(rough))).find((each) => each >= rough);
  return upTo(6).map((at) => (Math.ceil(low / gap) + at) * gap).filter((tick) => tick <= high);
}

function tickText(value) {
  const extreme = value && (Math.abs(value) >= 1e7 || Math.abs(value) < 1e-4);
  const rounded = +value.toPrecision(10);
  return extreme ? rounded.toExponential() : rounded.toLocaleString("en", { maximumFractionDigits: 10 });
}

class Easel {
  constructor(canvas, backdrop) {
    const [wide, tall] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [wide, tall].map((side) => Math.round(side * devicePixelRatio));
    Object.assign(this, { canvas, backdrop, pen: canvas.getContext("2d") });
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.levels = backdrop.axes && tall > 90 ? ticks(...backdrop.y) : null;
    // The edge leaves room for a dot on the border.
    const edge = backdrop.layout === "rows" || wide < THUMBNAIL ? 1 : 8;
    const left = this.levels ? 8 + Math.max(0, ...this.levels.map((level) => this.measure(tickText(level), 11))) : edge;
    const room = [Math.max(wide - left - edge, 1), Math.max(tall - edge - (this.levels ? 18 : edge), 1)];
    this.width = backdrop.toScale ? Math.min(room[0], room[1] * aspectOf(backdrop)) : room[0];
    this.height = backdrop.toScale ? this.width / aspectOf(backdrop) : room[1];
    this.left = left + (room[0] - this.width) / 2;
    this.top = edge + (room[1] - this.height) / 2;
    this.small = this.width < THUMBNAIL;
    this.unit = clamp(this.width / 150, 1.1, 2.2); // A line's width, and the measure of dots.
  }

  get bottom() {
    return this.top + this.height;
  }

  pixels(table, place) {
    const { units } = whole.notation;
    return groups(numbers(table, place), 2).map(([x, y]) => [
      this.left + (this.width * x) / units,
      this.bottom - (this.height * y) / units,
    ]);
  }

  measure(text, size, bold = false) {
    this.pen.font = `${bold ? "bold " : ""}${size}px system-ui, sans-serif`;
    return this.pen.measureText(text).width;
  }

  write(text, [x, y], size, colour, bold = false) {
    this.measure(text, size, bold);
    this.pen.fillStyle = colour;
    this.pen.fillText(text, x, y + 0.06 * size);
  }

  // NaN leaves a gap.
  trace(path) {
    path.forEach((place, at) => {
      if (!isPlace(place)) return;
      if (at && isPlace(path[at - 1])) this.pen.lineTo(...place);
      else this.pen.moveTo(...place);
    });
  }

  // Whatever `outline` traces. An empty colour is left out.
  paint(outline, fillStyle, strokeStyle = "", lineWidth = 1) {
    const { pen } = this;
    pen.beginPath();
    outline();
    if (fillStyle) Object.assign(pen, { fillStyle }).fill();
    if (strokeStyle) Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }

  polygon(corners, ...look) {
    this.paint(() => (this.trace(corners), this.pen.closePath()), ...look);
  }

  circle([x, y], radius, ...look) {
    this.paint(() => this.pen.arc(x, y, radius, 0, 2 * Math.PI), ...look);
  }

  stroke(paths, colour, width, dashed = false) {
    const { pen } = this;
    pen.save();
    pen.beginPath();
    pen.rect(this.left - 2, this.top - 2, this.width + 4, this.height + 4);
    pen.clip();
    pen.lineCap = dashed ? "butt" : "round";
    pen.setLineDash(dashed ? [2.6, 1.8].map((length) => length * width * this.unit) : []);
    for (const path of paths) this.paint(() => this.trace(path), "", colour, width * this.unit);
    pen.restore();
  }

  // Words beside a point, on the first side where nothing is in the way.
  tag([x, y], text, clear, taken, colour, bold = false) {
    const size = bold ? 13 : 11;
    const [wide, tall] = [this.measure(text, size, bold) + 6, size + 4];
    for (const [across, down] of [[0, -1], [0, 1], [1, 0], [-1, 0]]) {
      const left = clamp(x + across * (wide / 2 + clear) - wide / 2, this.left, this.left + this.width - wide);
      const top = y + down * (tall / 2 + clear) - tall / 2;
      const covers = ([l, t, w, h]) => left < l + w && l < left + wide && top < t + h && t < top + tall;
      if ((down && (top < this.top || top + tall > this.bottom)) || taken.some(covers)) continue;
      taken.push([left, top, wide, tall]);
      this.paint(() => this.pen.roundRect(left, top, wide, tall, 3), named("card") + "d9");
      return this.write(text, [left + wide / 2, top + tall / 2], size, colour, bold);
    }
  }

  drawAxes() {
    if (!this.levels) return;
    const { x, y } = this.backdrop;
    for (const level of this.levels) {
      const at = this.bottom - (this.height * (level - y[0])) / spanOf(y);
      this.stroke([[[this.left, at], [this.left + this.width, at]]], named("border"), 1 / this.unit);
      this.write(tickText(level), [this.left - 4 - this.measure(tickText(level), 11) / 2, at], 11, named("faint"));
    }
    for (const tick of ticks(...x)) {
      const at = this.left + (this.width * (tick - x[0])) / spanOf(x);
      const fits = at + this.measure(tickText(tick), 11) / 2 <= this.canvas.clientWidth;
      if (fits) this.write(tickText(tick), [at, this.bottom + 10], 11, named("faint"));
    }
  }
}

const isPlace = ([x, y]) => !Number.isNaN(x + y);
