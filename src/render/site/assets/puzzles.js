// Puzzles in progress. The browser keeps each one whole, as its text, so that no import can take it away.
// Their answers are kept by the puzzle's own script.

const PREFIX = "trivium.partida.";
const MOST_OFFERED = 6;

/** @typedef {{ key: string, sheet: string, name: string, solved: number, rows: number, played: number }} Kept */

/** @returns {Kept[]} The latest comes first. */
function keptGames() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  return names.map((name) => JSON.parse(localStorage[name])).sort((a, b) => b.played - a.played);
}

/** @param {Kept} game */
function discard({ key, name }) {
  if (!confirm(`¿Descartar «${name}», con lo que lleva resuelto?`)) return;
  for (const stored of Object.keys(localStorage)) {
    if (stored === PREFIX + key || stored.startsWith(`${key}-`)) localStorage.removeItem(stored);
  }
  offer();
}

/** @param {HTMLTemplateElement} template @param {Kept} game */
function entry(template, game) {
  const form = /** @type {HTMLFormElement} */ (template.content.children[0].cloneNode(true));
  form.hoja.value = game.sheet;
  for (const label of form.querySelectorAll("[data-name]")) label.textContent = ` ${game.name}`;
  form.querySelector("[data-summary]")?.append(`${game.name}: ${game.solved} de ${game.rows} palabras`);
  form.querySelector("[data-discard]")?.addEventListener("click", () => discard(game));
  return form;
}

function offer() {
  const section = document.querySelector("[data-games]");
  const template = section?.querySelector("template");
  if (!(section instanceof HTMLElement) || !template) return;
  const onShow = document.querySelector(".algogrilla")?.getAttribute("data-key");
  try {
    const games = keptGames().filter((game) => game.key !== onShow).slice(0, MOST_OFFERED);
    for (const form of section.querySelectorAll("form")) form.remove();
    template.after(...games.map((game) => entry(template, game)));
    section.hidden = games.length === 0;
  } catch {
    // A browser that stores nothing has no games to offer.
  }
}

document.addEventListener("puzzleplayed", (event) => {
  const { key, solved, rows, isBegun } = /** @type {CustomEvent} */ (event).detail;
  const { sheet, name } = /** @type {HTMLElement} */ (document.querySelector("[data-sheet]")).dataset;
  try {
    if (!isBegun || solved === rows) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify({ key, sheet, name, solved, rows, played: Date.now() }));
  } catch {
    // The game still plays.
  }
});

/** The editor's open row, or the one that has just changed, takes the focus. */
function focusRow() {
  const row = document.querySelector(".sheet-rows > .open, .sheet-rows > .changed");
  if (!row || row.querySelector("[aria-invalid]")) return;
  row.querySelector("a")?.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

/** What «Ver las fichas» gives is under a long form, and so out of view. */
document.addEventListener("submit", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.querySelector("#ver")) return;
  const showResult = () => document.querySelector(".fault") || document.querySelector("#lectura, #fichas")?.scrollIntoView();
  document.addEventListener("viewshown", showResult, { once: true });
});

for (const step of [offer, focusRow]) {
  document.addEventListener("viewshown", step);
  addEventListener("pageshow", step);
}
