// Shows the foes' blows of a new move one after another. A tap or a key skips to the end. Also
// repeats the latest blow above the dock, whenever it is scrolled out of sight.
const BLOW_MS = 700;
const LONGEST_REPLAY_MS = 4000;
const wantsMotion = matchMedia("(prefers-reduced-motion: no-preference)");
let shownMove = null;
let lives = new Map();
let replayTimer = null;

function lifeBar(fighter) {
  return page.querySelector(`[data-fighter="${fighter}"] .life:has(progress)`);
}

function showLife(fighter, life) {
  const bar = lifeBar(fighter);
  if (!bar) return;
  bar.querySelector("progress").value = life;
  bar.querySelector("b").textContent = life;
}

function readLives() {
  const fighters = [...page.querySelectorAll(".heroes [data-fighter]")];
  return new Map(fighters.map((each) => [each.dataset.fighter, each.querySelector("progress").value]));
}

function endReplay() {
  if (replayTimer === null) return;
  clearTimeout(replayTimer);
  replayTimer = null;
  page.classList.remove("is-replaying");
  for (const line of page.querySelectorAll(".is-waiting")) line.classList.remove("is-waiting");
  for (const [fighter, life] of lives) showLife(fighter, life);
  watchLatestBlow();
}

// Shows the next of the foes' blows, with the remarks that follow it.
function showNextBlow(pause) {
  const [first, ...rest] = page.querySelectorAll(".is-waiting");
  if (!first) return endReplay();
  const next = rest.findIndex((line) => line.querySelector(".by-foe"));
  for (const line of [first, ...rest.slice(0, next < 0 ? undefined : next)]) {
    line.classList.replace("is-waiting", "landing");
    for (const { dataset } of line.querySelectorAll("[data-victim]")) showLife(dataset.victim, dataset.left);
  }
  const isLast = next < 0 && !page.querySelector(".moment");
  replayTimer = setTimeout(() => showNextBlow(pause), isLast ? 0 : pause);
}

function replay(livesBefore) {
  const lines = [...page.querySelectorAll("#latest .lines > li")];
  const byFoes = lines.filter((line) => line.querySelector(".by-foe"));
  if (!byFoes.length) return;
  const waiting = lines.slice(lines.indexOf(byFoes[0]));
  for (const line of waiting) {
    line.classList.add("is-waiting");
    for (const { dataset } of line.querySelectorAll("[data-victim]")) {
      if (livesBefore.has(dataset.victim)) showLife(dataset.victim, livesBefore.get(dataset.victim));
    }
  }
  page.classList.add("is-replaying");
  const pause = Math.min(BLOW_MS, LONGEST_REPLAY_MS / byFoes.length);
  replayTimer = setTimeout(() => showNextBlow(pause), waiting.length < lines.length ? pause : 0);
}

let sight = null;

function watchLatestBlow() {
  sight?.disconnect();
  const recap = page.querySelector(".recap");
  const blow = [...page.querySelectorAll("#latest .says")].at(-1) ?? [...page.querySelectorAll("#earlier ol:first-of-type .says")].at(-1);
  if (!recap || !blow || replayTimer !== null) return;
  const rootMargin = `0px 0px -${recap.parentElement.offsetHeight}px`;
  sight = new IntersectionObserver((sightings) => {
    recap.hidden = sightings.at(-1).isIntersecting;
    recap.textContent = recap.hidden ? "" : blow.textContent;
  }, { rootMargin, threshold: 0.9 });
  sight.observe(blow);
}

document.addEventListener("haven:drawn", () => {
  const list = page.querySelector("#latest [data-move]");
  const move = page.querySelector(".sides") && Number(list?.dataset.move ?? 0);
  // The odds, arriving beside a replay, draw nothing that it uses.
  if (move === shownMove && page.querySelector(".is-waiting")) return;
  const [isNew, livesBefore] = [shownMove !== null && move > shownMove, lives];
  [shownMove, lives] = [move, readLives()];
  endReplay();
  if (isNew && wantsMotion.matches) replay(livesBefore);
  watchLatestBlow();
});

for (const name of ["click", "keydown"]) document.addEventListener(name, endReplay);
