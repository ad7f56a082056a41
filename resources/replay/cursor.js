// Where the reader is in the run, and the moves that change it.

const sources = document.querySelectorAll(".chapter");
const [EVALUATE, SELECT, MIGRATE] = [0, 1, 6];
let chapter = null; // The generation on screen.
let step = 0;
let view = {}; // Every part of the screen: the sum of the chapter's steps so far.

function load(index) {
  if (chapter && chapter.index === index) return;
  chapter = { index, ...JSON.parse(sources[index].textContent) };
  // The first step of each stage that this generation has.
  chapter.starts = new Map(chapter.steps.flatMap((each, at) => ("stage" in each ? [[each.stage, at]] : [])));
}

// A step past the chapter's end means its last.
function go(index, wanted) {
  if (index < 0 || index >= sources.length) return;
  load(index);
  step = Math.min(wanted, chapter.steps.length - 1);
  view = {};
  for (let at = 0; at <= step; at++) Object.assign(view, chapter.steps[at]);
  draw();
}

const stageEnd = (at) => ([...chapter.starts.values()].find((start) => start > at) ?? chapter.steps.length) - 1;
const atChapterEnd = () => step === chapter.steps.length - 1;
const atEnd = () => chapter.index === sources.length - 1 && atChapterEnd();
const goToGeneration = (number) => go(clamp(number - whole.first, 0, sources.length - 1), 0);
const moves = {
  first: () => go(0, 0),
  last: () => go(sources.length - 1, 0),
  stepForward: () => (atChapterEnd() ? go(chapter.index + 1, 0) : go(chapter.index, step + 1)),
  stepBack: () => (step ? go(chapter.index, step - 1) : go(chapter.index - 1, Infinity)),
  stageForward() {
    if (atChapterEnd()) go(chapter.index + 1, 0);
    else go(chapter.index, stageEnd(step + 1));
  },
  stageBack: () => (step ? go(chapter.index, chapter.starts.get(view.stage) - 1) : moves.stepBack()),
  generationForward() {
    if (chapter.index + 1 < sources.length) go(chapter.index + 1, 0);
    else go(chapter.index, Infinity);
  },
  generationBack: () => go(chapter.index - (step === 0), 0),
};

// A Mac takes Ctrl with an arrow for its desktops; elsewhere Alt with an arrow leaves the page.
const MAC = navigator.platform.startsWith("Mac");

function moveFor(event) {
  if ((event.altKey && !MAC) || event.metaKey) return null;
  const way = { ArrowRight: "Forward", PageDown: "Forward", ArrowLeft: "Back", PageUp: "Back" };
  const size = event.ctrlKey || event.altKey ? "generation" : event.shiftKey ? "stage" : "step";
  return moves[{ Home: "first", End: "last" }[event.key] || size + way[event.key]];
}
