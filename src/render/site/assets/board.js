// Moving pieces by tap or drag, and stepping by keys. The rules are the server's: each legal move
// is a hidden link that names its two squares.
import { follow } from "./navigation.js";

/** A finger wanders this far in a tap. */
const DRAG_PIXELS = 6;
const KEYS = ["ArrowLeft", "ArrowRight", "Home", "End", "f"];
/** They go into a variation and out of it. Where a game has none, they scroll as usual. */
const BRANCH_KEYS = ["ArrowDown", "ArrowUp"];

/** @type {{ square: HTMLElement, x: number, y: number, wasChosen: boolean } | null} */
let grip = null;
/** Keys are taken one after another, so that none is lost while a view loads. */
let stepping = Promise.resolve();

/** @param {Element | EventTarget | null} element */
function squareOf(element) {
  const square = element instanceof Element ? element.closest(".playable [data-square]") : null;
  return /** @type {HTMLElement | null} */ (square);
}

/** @param {HTMLElement} from */
function movesFrom(from) {
  const links = document.querySelectorAll(`#legales [data-from="${from.dataset.square}"]`);
  return /** @type {HTMLElement[]} */ ([...links]);
}

/** @param {HTMLElement | null} square */
function choose(square) {
  const targets = square ? movesFrom(square).map((move) => move.dataset.to) : [];
  for (const other of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-square]"))) {
    other.classList.toggle("chosen", other === square && targets.length > 0);
    other.classList.toggle("target", targets.includes(other.dataset.square));
  }
  for (const offered of document.querySelectorAll("#legales a")) offered.setAttribute("hidden", "");
}

/** Says whether the chosen piece can go there. @param {HTMLElement | null} to */
function moveTo(to) {
  const from = squareOf(document.querySelector(".chosen"));
  const moves = from && to ? movesFrom(from).filter((move) => move.dataset.to === to.dataset.square) : [];
  if (moves.length === 0) return false;
  choose(null);
  if (moves.length === 1) {
    follow(moves[0]);
  } else {
    // A promotion: its piece is still to be chosen.
    for (const move of moves) move.hidden = false;
    setTimeout(() => moves[0].focus());
  }
  return true;
}

/** @param {HTMLElement} square @param {string} offset */
function shiftPiece(square, offset) {
  square.classList.toggle("dragged", offset !== "");
  square.querySelector("svg")?.style.setProperty("translate", offset);
}

document.addEventListener("pointerdown", (event) => {
  const square = squareOf(event.target);
  if (!square || event.button !== 0 || moveTo(square)) return;
  grip = { square, x: event.clientX, y: event.clientY, wasChosen: square.classList.contains("chosen") };
  choose(square);
});

document.addEventListener("pointermove", (event) => {
  if (!grip?.square.classList.contains("chosen")) return;
  const [right, down] = [event.clientX - grip.x, event.clientY - grip.y];
  if (Math.hypot(right, down) > DRAG_PIXELS) shiftPiece(grip.square, `${right}px ${down}px`);
});

document.addEventListener("pointerup", (event) => {
  if (!grip) return;
  const { square, wasChosen } = grip;
  grip = null;
  shiftPiece(square, "");
  const dropped = squareOf(document.elementFromPoint(event.clientX, event.clientY));
  if (dropped === square ? wasChosen : !moveTo(dropped)) choose(null);
});

document.addEventListener("pointercancel", () => {
  if (grip) shiftPiece(grip.square, "");
  grip = null;
});

document.addEventListener("keydown", (event) => {
  const isTyping = /** @type {Element} */ (event.target).matches("input, select, textarea, .scroller");
  if (isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  const isBranching = BRANCH_KEYS.includes(event.key) && document.querySelector(".branches");
  if (!(KEYS.includes(event.key) || isBranching) || !document.querySelector(".chessboard, .stepper")) return;
  event.preventDefault();
  stepping = stepping.then(async () => {
    const link = document.querySelector(`a[aria-keyshortcuts="${event.key}"]`);
    if (link) await follow(link);
  });
});
