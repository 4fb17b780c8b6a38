// The rules, and all the state of a game. Nothing here knows the page.
/* exported Game */

/**
 * @typedef {object} Word What a row asks for.
 * @property {string[]} syllables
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
   * The letters that the player has put in a row.
   * @param {number} row
   */
  spelled(row) {
    return lettersOf(textOf(this.answers[row]));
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
    for (const syllable of solved.flatMap((row) => (this.tiles.length > 0 ? this.words[row].syllables : []))) {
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
    const { syllables } = this.words[this.active];
    const written = fold(this.spelled(this.active).join(""));
    const isWritten = (/** @type {number} */ last) => written.startsWith(fold(syllables.slice(0, last + 1).join("")));
    const right = [...syllables.keys()].filter(isWritten).length;
    const own = this.answers[this.active].map((piece) => piece.tile);
    this.write([]);
    syllables.slice(0, right + 1).forEach((text) => {
      const states = this.tileStates();
      const free = [...states.keys()].filter((tile) => states[tile] === "free" && this.tiles[tile] === text);
      this.answers[this.active].push({ text, tile: free.find((tile) => own.includes(tile)) ?? free[0] });
    });
  }

  restart() {
    this.answers = this.words.map(() => []);
    this.choose(0);
  }
}
