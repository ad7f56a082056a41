// Pointing at an individual, or tapping it, tells of it and lights it and its parents in every view.

const SCORE_AND_CHANCE = 2; // The first phrases about a parent.
let pointed = null; // { who, x, y }: what the mouse is over.
let pinned = null; // The same for a tap or a click. It stays lit through the generation's steps.

const known = (spot) => (spot?.generation === generation.index && view.stage !== MIGRATE && view["?" + spot.who] ? spot : null);

// An individual's name in bold, and then so many of its phrases.
function told(who, most) {
  const [name, ...rest] = view["?" + who].slice(1).map((place) => generation.table[place]);
  return [html("strong", "", name), ["", ...rest.slice(0, most)].join(whole.between)];
}

function light() {
  const spot = known(pointed) || known(pinned);
  const kin = spot ? view["?" + spot.who][0] : [];
  for (const node of document.querySelectorAll(".lit, .kin")) node.classList.remove("lit", "kin");
  const mark = (who, name) => document.querySelectorAll(`[data-who=${who}]`).forEach((node) => node.classList.add(name));
  kin.forEach((row) => mark("p" + row, "kin"));
  const tip = byId("bubble");
  tip.hidden = !spot || (onPhone() && spot.step !== step); // There it would cover the next steps.
  if (!spot) return;
  mark(spot.who, "lit");
  fill(byId("details"), told(spot.who));
  fill(byId("parentage"), [...new Set(kin)].map((row) => html("p", "", "Parent ", ...told("p" + row, SCORE_AND_CHANCE))));
  const below = spot.y + 24 + tip.offsetHeight < innerHeight - (onPhone() ? 64 : 0);
  styled(tip, {
    left: clamp(spot.x - tip.offsetWidth / 2, 8, innerWidth - tip.offsetWidth - 8) + "px",
    top: (below ? spot.y + 22 : spot.y - 22 - tip.offsetHeight) + "px",
  });
}

function spotAt({ target, clientX: x, clientY: y }) {
  const who = target.closest("[data-who]")?.dataset.who;
  return who ? { who, x, y, generation: generation.index, step } : null;
}

function pin(spot) {
  [pointed, pinned] = [null, spot];
  const [parent] = known(spot) ? view["?" + spot.who][0] : [];
  if (parent !== undefined && !pictureLeads) {
    scrollToRow("parents", parent);
    drawBlock("parents");
  }
  light();
}

// For the keyboard: the next or the previous of the parents and then the children.
function pinNext(way) {
  const everyone = Object.entries(BLOCKS).flatMap(([id, letter]) => upTo(rowsOf(id)).map((row) => letter + row)).filter((who) => view["?" + who]);
  const now = known(pinned) ? everyone.indexOf(pinned.who) : -Math.max(way, 0);
  const who = everyone.at((now + way) % everyone.length);
  const id = who[0] === "p" ? "parents" : "children";
  if (!pictureLeads) {
    scrollToRow(id, +who.slice(1));
    drawBlock(id);
  }
  const boxes = [...document.querySelectorAll(`[data-who=${who}]`)].map((node) => node.getBoundingClientRect());
  const box = boxes.find((each) => each.width) || byId("story").getBoundingClientRect();
  pin({ who, x: box.left + box.width / 2, y: box.bottom - 12, generation: generation.index, step });
}

addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse") return;
  pointed = spotAt(event);
  light();
});
addEventListener("click", (event) => {
  if (event.target.closest("button, select, input")) return;
  const spot = spotAt(event);
  pin(spot?.who === known(pinned)?.who ? null : spot);
});
addEventListener("scroll", () => pin(null));
