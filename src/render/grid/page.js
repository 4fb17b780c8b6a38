/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
function all(parent, selector, type) {
  return [...parent.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

/** @param {string} id */
const byId = (id) => all(document, `#${id}`, HTMLElement)[0];

/** @param {string} text */
const lettersOf = (text) => text.normalize("NFC").toLowerCase().match(/\p{L}/gu) ?? [];

/**
 * Answers compare without case or accents, but ñ is a letter of its own.
 * @param {string} text
 */
const fold = (text) => lettersOf(text).map((letter) => (letter === "ñ" ? letter : letter.normalize("NFD")[0])).join("");

const clues = all(document, "#clues li", HTMLElement);
const buttons = all(document, "#syllables button", HTMLButtonElement);
const rows = all(document, ".row", HTMLElement).map((element, index) => {
  const syllables = (element.dataset.syllables ?? "").split("-");
  return {
    element,
    syllables,
    word: syllables.join(""),
    input: all(element, "input", HTMLInputElement)[0],
    cells: all(element, "span", HTMLElement),
    clue: clues[index],
    /** @type {HTMLButtonElement[]} The syllables tapped into this row. */
    taps: [],
  };
});
/** @typedef {(typeof rows)[number]} Row */

const storageKey = document.body.dataset.key ?? "";
let active = rows[0];

/** @param {Row} row */
const isSolved = (row) => fold(row.input.value) === fold(row.word);

/** @param {Row} row */
function drawRow(row) {
  const solved = isSolved(row);
  const shown = lettersOf(solved ? row.word : row.input.value);
  row.cells.forEach((cell, column) => {
    cell.textContent = shown[column] ?? "";
    cell.classList.toggle("next", column === shown.length);
  });
  row.input.readOnly = solved;
  row.element.classList.toggle("wrong", !solved && shown.length >= row.cells.length);
  for (const element of [row.element, row.clue]) {
    element.classList.toggle("solved", solved);
    element.classList.toggle("active", row === active && !rows.every(isSolved));
  }
}

function drawSyllables() {
  const used = rows.filter(isSolved).flatMap((row) => row.syllables);
  const taken = rows.filter((row) => !isSolved(row)).flatMap((row) => row.taps);
  // Of two equal syllables, the one struck out is not the one that another row holds.
  for (const button of [...buttons.filter((one) => !taken.includes(one)), ...taken]) {
    const at = used.indexOf(button.textContent ?? "");
    button.disabled = at >= 0;
    button.classList.toggle("taken", at < 0 && taken.includes(button));
    if (at >= 0) used.splice(at, 1);
  }
}

function draw() {
  const solved = rows.filter(isSolved).length;
  rows.forEach(drawRow);
  drawSyllables();
  byId("phrase").hidden = solved < rows.length;
  byId("score").textContent = `${solved} de ${rows.length}`;
  byId("current").textContent =
    solved < rows.length ? `${rows.indexOf(active) + 1}. ${active.clue.textContent}` : "¡Grilla resuelta!";
}

/**
 * Moves to the next row that is not solved.
 * @param {1 | -1} direction
 */
function move(direction) {
  const from = rows.indexOf(active);
  const isTyping = document.activeElement === active.input;
  const ahead = rows.map((_, step) => rows[(from + direction * (step + 1) + rows.length) % rows.length]);
  active = ahead.find((row) => !isSolved(row)) ?? active;
  // Someone who taps syllables does not want a keyboard in the way.
  if (isTyping) active.input.focus();
  active.element.scrollIntoView({ block: "nearest" });
  draw();
}

/**
 * @param {Row} row
 * @param {string} text
 */
function write(row, text) {
  row.input.value = lettersOf(text).slice(0, row.cells.length).join("");
  while (!row.input.value.startsWith(row.taps.map((tap) => tap.textContent).join(""))) row.taps.pop();
  try {
    localStorage.setItem(storageKey, JSON.stringify(rows.map((each) => each.input.value)));
  } catch {
    // Where storage is refused the game still plays.
  }
  if (isSolved(row) && row === active) move(1);
  else draw();
  if (rows.every(isSolved)) byId("phrase").focus();
}

function restore() {
  try {
    const saved = JSON.parse(localStorage.getItem(storageKey) ?? "[]");
    rows.forEach((row, index) => (row.input.value = String(saved[index] ?? "")));
  } catch {
    // Start afresh.
  }
  active = rows.find((row) => !isSolved(row)) ?? active;
}

for (const row of rows) {
  row.input.addEventListener("focus", () => {
    active = row;
    draw();
  });
  row.input.addEventListener("click", () => row.input.setSelectionRange(99, 99));
  // Changing the field in the middle of an accent or a phone's suggestion would break it.
  row.input.addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.isComposing && !isSolved(row)) draw();
    else write(row, row.input.value);
  });
  row.input.addEventListener("compositionend", () => write(row, row.input.value));
  row.input.addEventListener("keydown", (event) => {
    if (!["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    move(event.key === "ArrowUp" ? -1 : 1);
  });
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    if (isSolved(active)) return;
    if (active.taps.map((tap) => tap.textContent).join("") === active.input.value) active.taps.push(button);
    write(active, active.input.value + button.textContent);
  });
}

byId("erase").addEventListener("click", () => {
  if (!isSolved(active)) write(active, "");
});

byId("hint").addEventListener("click", () => {
  const starts = active.syllables.map((_, last) => active.syllables.slice(0, last + 1).join(""));
  write(active, starts.find((start) => !fold(active.input.value).startsWith(fold(start))) ?? active.word);
});

byId("restart").addEventListener("click", () => {
  if (!confirm("¿Borrar todo lo resuelto?")) return;
  active = rows[0];
  for (const row of rows) write(row, "");
});

restore();
draw();
