// Each event changes one `Game`, and the whole page is then drawn from it. Nothing is read back
// from the page but what the player has just typed.
/* global Memory, View, all */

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
    announce();
    view.draw(game);
    if (game.openRows().length > 0) view.reveal(game.active);
    else view.part("phrase").focus();
  }

  /** @param {() => void} change It must not undo a row that another tab has just solved. */
  const edit = (change) => act(() => game.isSolved(game.active) || change());

  /** A page around the puzzle may keep track of its games. */
  function announce() {
    const rows = game.rows.length;
    const isBegun = game.answers.some((answer) => answer.length > 0);
    const detail = { key: root.dataset.key, rows, solved: rows - game.openRows().length, isBegun };
    root.dispatchEvent(new CustomEvent("puzzleplayed", { bubbles: true, detail }));
  }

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
    view.selectLetter(place);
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
  addEventListener("pageshow", () => {
    refresh();
    // After the browser has restored its own scroll. A puzzle far down its page does not pull the reader there.
    requestAnimationFrame(() => {
      const { top, bottom } = root.getBoundingClientRect();
      const isInView = root === lastPlayed ? top < innerHeight && bottom > 0 : top < innerHeight / 2 && bottom > innerHeight / 2;
      if (!isInView || game.openRows().length === 0) return;
      view.reveal(game.rows.length - 1);
      view.reveal(0);
      view.reveal(game.active);
    });
  });

  lastPlayed ??= root;
  refresh();
}

all(document, ".algogrilla").forEach(play);
