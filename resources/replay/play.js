// Play: one move after another, at the chosen pace.

let playing = null; // The timer for the next move or, during a move, a token for it.

const pace = () => byId("pace").selectedOptions[0].dataset;

function showPlaying() {
  byId("play").textContent = playing ? "Pause" : "Play";
}

function pause() {
  if (typeof playing === "number") clearTimeout(playing);
  playing = null;
  showPlaying();
}

function playOn() {
  const { move, wait } = pace();
  const started = performance.now();
  const turn = (playing = Symbol());
  inTurn(async () => {
    await moves[move]();
    if (playing !== turn) return; // It was paused meanwhile.
    if (atEnd()) pause();
    else playing = setTimeout(playOn, wait - (performance.now() - started));
  });
}

function togglePlay() {
  if (playing) return pause();
  if (atEnd()) inTurn(moves.first);
  playOn();
  showPlaying();
}

byId("play").addEventListener("click", togglePlay);
