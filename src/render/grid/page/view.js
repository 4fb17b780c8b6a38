// Draws the whole page from a game.
/* global Game, lettersOf, textOf */
/* exported View */

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const all = (parent, selector) => [...parent.querySelectorAll(selector)].filter((it) => it instanceof HTMLElement);

/**
 * A screen reader would read a text again if it were set again.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class View {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.rows = all(root, ".row");
    this.cells = this.rows.map((row) => all(row, ".cell"));
    this.clues = all(root, ".clues button");
    this.tiles = all(root, ".pool button");
    this.input = /** @type {HTMLInputElement} */ (this.part("answer"));
    root.style.setProperty("--places", String(this.rows[0].children.length));
    root.style.setProperty("--rows", String(this.rows.length));
  }

  /** @param {string} name */
  part(name) {
    return all(this.root, `.${name}`)[0];
  }

  newGame() {
    const words = this.rows.map(({ dataset }) => ({ syllables: dataset.syllables?.split("-") ?? [] }));
    return new Game(words, this.tiles.map((tile) => tile.textContent ?? ""));
  }

  /** @param {Game} game */
  draw(game) {
    const open = game.openRows().length;
    this.root.classList.toggle("finished", open === 0);
    this.part("phrase").hidden = open > 0;
    setText(this.part("score"), `${game.rows.length - open} de ${game.rows.length}`);
    this.drawDock(game);
    for (const row of game.rows) this.drawRow(game, row);
    game.tileStates().forEach((state, tile) => {
      this.tiles[tile].toggleAttribute("disabled", state === "used");
      this.tiles[tile].setAttribute("aria-pressed", String(state === "taken"));
    });
    this.drawPoolEdge();
  }

  /** A phone shows no scroll bar, so the pool fades out where it goes on. */
  drawPoolEdge() {
    for (const pool of all(this.root, ".pool")) {
      pool.classList.toggle("continues", pool.scrollHeight - pool.scrollTop > pool.clientHeight + 1);
    }
  }

  /** @param {Game} game */
  drawDock(game) {
    const number = game.active + 1;
    const fault = game.fault(game.active);
    const clue = `${number}. ${this.clues[game.active].lastElementChild?.textContent}`;
    setText(this.part("current"), fault ? `${clue} — ${fault}` : clue);
    this.part("dock").classList.toggle("wrong", fault !== "");

    // Setting the text that it already has would lose the caret, or an accent being typed.
    const text = textOf(game.answers[game.active]);
    if (this.input.value !== text) this.input.value = text;
    const given = this.cells[game.active].map((cell) => cell.dataset.given ?? "·").join("");
    this.input.placeholder = lettersOf(given).length > 0 ? given : `${this.cells[game.active].length} letras`;
    this.input.setAttribute("aria-label", `Palabra ${number}, de ${this.cells[game.active].length} letras`);
    this.input.setAttribute("aria-invalid", String(fault !== ""));
  }

  /**
   * @param {Game} game
   * @param {number} row
   */
  drawRow(game, row) {
    const isSolved = game.isSolved(row);
    const isActive = row === game.active && !isSolved;
    const shown = isSolved ? lettersOf(game.words[row].syllables.join("")) : game.spelled(row);
    const afterCaret = lettersOf(this.input.value.slice(this.input.selectionStart ?? 0)).length;
    const caret = shown.length - afterCaret;
    this.cells[row].forEach((cell, place) => {
      setText(cell.children[0], shown[place] ?? "");
      cell.classList.toggle("filled", place < shown.length);
      cell.classList.toggle("caret", isActive && place === caret);
    });
    for (const element of [this.rows[row], this.clues[row]]) {
      element.classList.toggle("solved", isSolved);
      element.classList.toggle("active", isActive);
      element.classList.toggle("wrong", game.fault(row) !== "");
    }
  }

  /**
   * Selects the letter that is in a cell, so that typing replaces it.
   * @param {number} place
   */
  selectLetter(place) {
    const typed = [...this.input.value.matchAll(/\p{Alphabetic}/gu)];
    const letter = typed[place];
    const start = letter?.index ?? this.input.value.length;
    this.input.setSelectionRange(start, start + (letter?.[0].length ?? 0));
  }

  /**
   * Scrolls a row into the part of the window that the dock and a keyboard leave.
   * @param {number} row
   */
  reveal(row) {
    const MARGIN = 8;
    const box = this.rows[row].getBoundingClientRect();
    const dock = this.part("dock").getBoundingClientRect();
    const top = visualViewport?.offsetTop ?? 0;
    const isDockUnder = dock.left < box.right;
    const bottom = top + (visualViewport?.height ?? innerHeight) - (isDockUnder ? dock.height : 0);
    if (box.bottom + MARGIN > bottom) scrollBy(0, box.bottom + MARGIN - bottom);
    else if (box.top - MARGIN < top) scrollBy(0, box.top - MARGIN - top);
    this.part("dock").scrollIntoView({ block: "nearest" });
  }
}
