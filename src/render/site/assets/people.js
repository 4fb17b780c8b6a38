// Offers people as their name is typed. The list follows the combobox pattern of WAI-ARIA.

/** Typing on within this time asks nothing yet. */
const PAUSE_MS = 120;

let pending = new AbortController();
let timer = 0;

/** @param {EventTarget | null} target */
const asField = (target) => (target instanceof HTMLInputElement && target.role === "combobox" ? target : null);
/** @param {HTMLInputElement} field */
const listOf = (field) => /** @type {HTMLElement} */ (field.nextElementSibling);

/** @param {HTMLInputElement} field @param {Element[]} options */
function offer(field, options) {
  clearTimeout(timer);
  pending.abort();
  options.forEach((option, index) => (option.id = `${field.id}-${index}`));
  listOf(field).replaceChildren(...options);
  field.ariaExpanded = String(options.length > 0);
  field.removeAttribute("aria-activedescendant");
}

/** @param {HTMLInputElement} field */
async function search(field) {
  if (!field.value.trim()) return offer(field, []);
  pending = new AbortController();
  const query = new URLSearchParams({ texto: field.value });
  const found = fetch(`./sugerencias?${query}`, { signal: pending.signal });
  // Without suggestions, the form still works.
  const text = await found.then((response) => response.text()).catch(() => null);
  if (text === null) return;
  offer(field, [...new DOMParser().parseFromString(text, "text/html").querySelectorAll("[role=option]")]);
}

/** @param {HTMLInputElement} field @param {Element} option */
function pick(field, option) {
  field.value = option.getAttribute("data-value") ?? field.value;
  offer(field, []);
  // A change waits for its button.
  if (field.closest(".corrections")) return;
  const fields = [...(field.form?.querySelectorAll("input") ?? [])].filter(asField);
  const blank = fields.find((other) => !other.value);
  if (blank) blank.focus();
  // A change waits for its own button.
  else if (!field.form?.querySelector("[data-deliberate]")) field.form?.requestSubmit();
}

document.addEventListener("input", ({ target }) => {
  const field = asField(target);
  if (!field) return;
  clearTimeout(timer);
  pending.abort();
  timer = setTimeout(() => search(field), PAUSE_MS);
});

document.addEventListener("keydown", (event) => {
  const field = asField(event.target);
  if (!field) return;
  const options = [...listOf(field).querySelectorAll("[data-value]")];
  const active = options.findIndex((option) => option.ariaSelected === "true");
  if (event.key === "Enter" && active >= 0) {
    event.preventDefault();
    pick(field, options[active]);
  } else if (event.key === "Escape" || event.key === "Enter") {
    offer(field, []);
  } else if (options.length > 0 && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
    event.preventDefault();
    const next = options.at(event.key === "ArrowDown" ? (active + 1) % options.length : Math.max(active, 0) - 1);
    for (const option of options) option.ariaSelected = String(option === next);
    field.setAttribute("aria-activedescendant", next?.id ?? "");
  }
});

// On the press, and not the click, which would come after the field has closed its list.
document.addEventListener("mousedown", (event) => {
  const option = /** @type {Element} */ (event.target).closest("[role=option]");
  const field = asField(option?.parentElement?.previousElementSibling ?? null);
  if (!option || !field) return;
  event.preventDefault();
  if (option.hasAttribute("data-value")) pick(field, option);
});

document.addEventListener("focusout", ({ target }) => {
  const field = asField(target);
  if (field) offer(field, []);
});
