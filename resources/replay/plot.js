// The plot arrives drawn. This adds the reader's place in the run, and the ways to change it.

const lastGeneration = Math.max(whole.first + sources.length - 1, 1);

// Where the axis of generations starts and ends on the screen.
function axisEnds() {
  const [left, , width] = view.plotArea;
  const toScreen = byId("plot").getScreenCTM();
  return [left, left + width].map((x) => new DOMPoint(x, 0).matrixTransform(toScreen).x);
}

function generationAt(event) {
  const [start, end] = axisEnds();
  return Math.round((lastGeneration * (event.clientX - start)) / (end - start));
}

function drawPlot() {
  const [plot, now] = [byId("plot"), whole.first + generation.index];
  const [left, top, width, height] = view.plotArea;
  const along = (number) => (width * number) / lastGeneration;
  paint(plot, view.plot).prepend(
    svg("rect", "earlier", { x: left, y: top, width: along(whole.first), height }),
    svg("path", "now", { d: `M${left + along(now)},${top}v${height}` }),
  );
  const [[start, end], frame] = [axisEnds(), plot.getBoundingClientRect()];
  styled(byId("generation"), { "--left": start - frame.left + "px", "--right": frame.right - end + "px" }).value = now;
}

function scrub(number) {
  byHand(() => goToGeneration(number));
}

byId("generation").max = lastGeneration;
byId("generation").addEventListener("input", (event) => scrub(+event.target.value));
// A finger that lands on the plot may only mean to scroll the page, so it has to tap.
byId("plot").addEventListener("click", (event) => scrub(generationAt(event)));
byId("plot").addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1) scrub(generationAt(event));
});
