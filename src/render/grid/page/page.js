// Each event changes one `Game`, and the whole page is then drawn from it. Nothing is read back
// from the page but what the player has just typed.

/**
 * @typedef {object} Word What a row asks for.
 * @property {string[]} syllables
 * @property {string} given Its letters that come written in.
 * @property {string[]} pooled Its syllables that are in the pool.
 *
 * @typedef {object} Piece Part of an answer.
 * @property {string} text
 * @property {number} [tile] The place in the pool that it was taken from, unless it was typed.
 *
 * @typedef {"free" | "taken" | "used"} TileState
 */

/** @param {string} text */
const lettersOf = (text) => text.normalize("NFC").toLowerCase().match(/\p{Alphabetic}/gu) ?? [];

/**
 * Answers compare without case or accents, but ñ is a letter of its own.
 * @param {string} text
 */
const fold = (text) => lettersOf(text).map((letter) => (letter === "ñ" ? letter : [...letter.normalize("NFD")][0])).join("");

/** @param {Piece[]} pieces */
const textOf = (pieces) => pieces.map((piece) => piece.text).join("");

class Game {
  /**
   * @param {Word[]} words
   * @param {string[]} tiles The pool's syllables.
   */
  constructor(words, tiles) {
    this.words = words;
    this.tiles = tiles;
    this.rows = [...words.keys()];
    /** @type {Piece[][]} */
    this.answers = words.map(() => []);
    this.active = 0;
    /** @type {"moved on" | "checked" | ""} What last happened to the active row, which Enter depends on. */
    this.last = "";
  }

  /**
   * The letters in a row. The given ones may have been typed again, or not.
   * @param {number} row
   */
  spelled(row) {
    const { given, syllables } = this.words[row];
    const answer = this.answers[row];
    const text = textOf(answer);
    const [typed, start, word] = [text, given, syllables.join("")].map(fold);
    const repeatsGiven = answer[0]?.tile === undefined && (typed.startsWith(start) || start.startsWith(typed));
    const isWhole = typed === word || (repeatsGiven && start + typed !== word);
    return lettersOf(isWhole ? text : given + text);
  }

  /** @param {number} row */
  isSolved(row) {
    return fold(this.spelled(row).join("")) === fold(this.words[row].syllables.join(""));
  }

  openRows() {
    return this.rows.filter((row) => !this.isSolved(row));
  }

  /**
   * What is wrong with a row, once it is full or has been checked; otherwise nothing.
   * @param {number} row
   */
  fault(row) {
    const spare = this.spelled(row).length - lettersOf(this.words[row].syllables.join("")).length;
    const isChecked = row === this.active && this.last === "checked";
    if (this.isSolved(row) || (spare < 0 && !isChecked)) return "";
    if (spare === 0) return "No es esa palabra.";
    const verb = spare > 0 ? "Sobra" : "Falta";
    return Math.abs(spare) === 1 ? `${verb} una letra.` : `${verb}n ${Math.abs(spare)} letras.`;
  }

  /** Of equal syllables, a solved word uses up the one that it took, or else one that no row holds. */
  tileStates() {
    /** @type {TileState[]} */
    const states = this.tiles.map(() => "free");
    const open = this.openRows();
    for (const { tile } of open.flatMap((row) => this.answers[row])) {
      if (tile !== undefined) states[tile] = "taken";
    }
    const solved = this.rows.filter((row) => !open.includes(row));
    const held = solved.flatMap((row) => this.answers[row]).map((piece) => piece.tile);
    for (const syllable of solved.flatMap((row) => this.words[row].pooled)) {
      const equal = [...states.keys()].filter((tile) => this.tiles[tile] === syllable && states[tile] !== "used");
      const free = equal.filter((tile) => states[tile] === "free");
      states[free.find((tile) => held.includes(tile)) ?? free[0] ?? equal[0]] = "used";
    }
    return states;
  }

  /** @param {number} row */
  choose(row) {
    this.active = row;
    this.last = "";
  }

  /**
   * To the next row that is not solved.
   * @param {1 | -1} direction
   */
  move(direction) {
    const count = this.rows.length;
    const ahead = this.rows.map((step) => (this.active + direction * (step + 1) + count) % count);
    this.choose(ahead.find((row) => !this.isSolved(row)) ?? this.active);
  }

  moveOnIfSolved() {
    if (!this.isSolved(this.active)) return;
    this.move(1);
    this.last = "moved on";
  }

  /** A right word has moved on by itself. A wrong one is marked, and left the second time. */
  enter() {
    const isBegun = this.answers[this.active].length > 0 && !this.isSolved(this.active);
    if (this.last === "moved on") this.last = "";
    else if (isBegun && this.last !== "checked") this.last = "checked";
    else this.move(1);
  }

  /** @param {Piece[]} pieces */
  write(pieces) {
    this.answers[this.active] = pieces.filter((piece) => piece.text !== "");
    this.last = "";
  }

  /**
   * Takes the active row's text after an edit. The pieces that the edit left whole stay.
   * @param {string} text
   */
  type(text) {
    const rest = [...this.answers[this.active]];
    const before = [];
    const after = [];
    while (rest[0] && text.startsWith(textOf([...before, rest[0]]))) before.push(...rest.splice(0, 1));
    const tail = text.slice(textOf(before).length);
    while (rest[0] && tail.endsWith(textOf([...rest.slice(-1), ...after]))) after.unshift(...rest.splice(-1));
    this.write([...before, { text: tail.slice(0, tail.length - textOf(after).length) }, ...after]);
  }

  /**
   * Adds a syllable to the active row, or returns it from the row that holds it.
   * @param {number} tile
   */
  tap(tile) {
    const holder = this.openRows().find((row) => this.answers[row].some((piece) => piece.tile === tile));
    if (holder === undefined) {
      this.write([...this.answers[this.active], { text: this.tiles[tile], tile }]);
    } else {
      this.answers[holder] = this.answers[holder].filter((piece) => piece.tile !== tile);
      this.last = "";
    }
  }

  /** Keeps the active row's right syllables, and adds one more. */
  hint() {
    const { syllables, given, pooled } = this.words[this.active];
    const written = fold(this.spelled(this.active).join("") || given);
    const isWritten = (/** @type {number} */ last) => written.startsWith(fold(syllables.slice(0, last + 1).join("")));
    const right = [...syllables.keys()].filter(isWritten).length;
    const own = this.answers[this.active].map((piece) => piece.tile);
    this.write([]);
    syllables.slice(0, right + 1).forEach((text, place) => {
      const states = this.tileStates();
      const isPooled = place >= syllables.length - pooled.length;
      const free = [...states.keys()].filter((tile) => isPooled && states[tile] === "free" && this.tiles[tile] === text);
      this.answers[this.active].push({ text, tile: free.find((tile) => own.includes(tile)) ?? free[0] });
    });
  }

  restart() {
    this.answers = this.words.map(() => []);
    this.choose(0);
  }
}

/** Each row is kept under a key of its own, so that a tab writes only what it changed. */
class Memory {
  /**
   * @param {string} key
   * @param {Game} game
   */
  constructor(key, game) {
    this.key = key;
    this.game = game;
    this.known = game.answers.map((answer) => JSON.stringify(answer));
  }

  /** Takes in the rows that another tab, or an earlier visit, has changed. */
  load() {
    for (const row of this.game.rows) {
      try {
        const kept = localStorage.getItem(`${this.key}-${row}`) ?? "[]";
        if (kept === this.known[row]) continue;
        this.game.answers[row] = JSON.parse(kept).map((/** @type {Piece} */ { text, tile }) => ({
          text: String(text),
          tile: this.game.tiles[tile ?? -1] === text ? tile : undefined,
        }));
        this.known[row] = JSON.stringify(this.game.answers[row]);
      } catch {
        // What can't be read is played afresh.
      }
    }
  }

  save() {
    for (const row of this.game.rows) {
      const answer = JSON.stringify(this.game.answers[row]);
      if (answer === this.known[row]) continue;
      try {
        localStorage.setItem(`${this.key}-${row}`, answer);
        this.known[row] = answer;
      } catch {
        // Where storage is refused the game still plays.
      }
    }
  }
}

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
  }

  /** @param {string} name */
  part(name) {
    return all(this.root, `.${name}`)[0];
  }

  newGame() {
    const split = (text = "") => text.split("-").filter(Boolean);
    const words = this.rows.map(({ dataset }) => ({
      syllables: split(dataset.syllables),
      given: dataset.given ?? "",
      pooled: split(dataset.pooled),
    }));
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
    const { given } = game.words[game.active];
    this.input.placeholder = given ? `${given}…` : `${this.cells[game.active].length} letras`;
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
    const caret = shown.length > 0 ? shown.length - afterCaret : lettersOf(game.words[row].given).length;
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
   * @param {Game} game
   * @param {number} place
   */
  selectLetter(game, place) {
    const typed = [...this.input.value.matchAll(/\p{Alphabetic}/gu)];
    const letter = typed[place - (game.spelled(game.active).length - typed.length)];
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

/** @type {HTMLElement | undefined} Of several puzzles on a page, the one that gets stray keys. */
let lastPlayed;

/** @param {KeyboardEvent} event Whether it writes, and is meant for no field or button. */
function isStrayKey({ key, target, ctrlKey, metaKey, altKey }) {
  const isShortcut = metaKey || ctrlKey !== altKey;
  const isInField = target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
  return /^(\p{L}|Dead|Backspace)$/u.test(key) && !isShortcut && !isInField;
}

/** @param {HTMLElement} root */
function play(root) {
  const view = new View(root);
  const game = view.newGame();
  const memory = new Memory(root.dataset.key ?? "", game);
  const { input } = view;

  /** @param {() => void} change One move of the player's. */
  function act(change, isComposing = false) {
    lastPlayed = root;
    memory.load();
    change();
    // Changing the field in the middle of an accent or a phone's suggestion would break it.
    if (!isComposing) game.moveOnIfSolved();
    memory.save();
    view.draw(game);
    if (game.openRows().length > 0) view.reveal(game.active);
    else view.part("phrase").focus();
  }

  /** @param {() => void} change It must not undo a row that another tab has just solved. */
  const edit = (change) => act(() => game.isSolved(game.active) || change());

  function refresh() {
    memory.load();
    if (game.isSolved(game.active)) game.move(1);
    view.draw(game);
  }

  /**
   * @param {HTMLElement} element
   * @param {(event: MouseEvent) => void} handle
   */
  function onPress(element, handle) {
    // The field keeps the focus, or stays without it, so a phone's keyboard neither comes nor goes.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("click", handle);
  }

  /**
   * @param {number} row
   * @param {number} place The cell that was pressed, or -1.
   */
  function open(row, place) {
    if (game.isSolved(row)) return;
    // On a touch screen, the first tap is for someone who goes on with the syllables.
    const wantsKeyboard = row === game.active || view.tiles.length === 0 || !matchMedia("(pointer: coarse)").matches;
    act(() => game.choose(row));
    if (wantsKeyboard) input.focus({ preventScroll: true });
    view.selectLetter(game, place);
    view.draw(game);
  }

  for (const row of game.rows) {
    const placeOf = (/** @type {Event} */ event) => view.cells[row].findIndex((cell) => event.composedPath().includes(cell));
    onPress(view.rows[row], (event) => open(row, placeOf(event)));
    onPress(view.clues[row], () => open(row, -1));
  }
  view.tiles.forEach((button, tile) => onPress(button, () => edit(() => game.tap(tile))));
  onPress(view.part("hint"), () => edit(() => game.hint()));
  onPress(view.part("erase"), () => edit(() => game.write([])));
  onPress(view.part("previous"), () => act(() => game.move(-1)));
  onPress(view.part("next"), () => act(() => game.move(1)));
  onPress(view.part("restart"), () => confirm("¿Borrar todo lo resuelto?") && act(() => game.restart()));

  input.addEventListener("input", (event) => {
    act(() => game.type(input.value), event instanceof InputEvent && event.isComposing);
  });
  input.addEventListener("compositionend", () => act(() => {}));
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    act(() => (event.key === "Enter" ? game.enter() : game.move(event.key === "ArrowUp" ? -1 : 1)));
  });
  document.addEventListener("keydown", (event) => {
    if (lastPlayed === root && isStrayKey(event)) input.focus({ preventScroll: true });
  });
  // The grid shows where the caret is.
  document.addEventListener("selectionchange", () => document.activeElement === input && view.draw(game));
  visualViewport?.addEventListener("resize", () => document.activeElement === input && view.reveal(game.active));
  root.addEventListener("scroll", () => view.drawPoolEdge(), { capture: true });
  addEventListener("storage", refresh);
  addEventListener("pageshow", refresh);

  lastPlayed ??= root;
  refresh();
  // A puzzle that is further down its page does not pull the reader there.
  if (root.getBoundingClientRect().top < innerHeight / 2 && game.openRows().length > 0) view.reveal(game.active);
}

all(document, ".algogrilla").forEach(play);
