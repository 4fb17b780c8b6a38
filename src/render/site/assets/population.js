// A group and its filters stay chosen: from tab to tab even before they are applied, and on coming
// back to Población from another section.

const KEY = `poblacion ${new URL(".", location.href).pathname}`;
const WAYS_IN = "a[href^='./poblacion'], a[href^='./cruces']";

/** The first tab's address has what chooses the animals, and nothing else. */
function keepSelection() {
  const firstTab = /** @type {HTMLAnchorElement | null} */ (document.querySelector(".population .tabs a"));
  if (firstTab) sessionStorage.setItem(KEY, firstTab.search);
  const kept = new URLSearchParams(sessionStorage.getItem(KEY) ?? "");
  for (const link of document.querySelectorAll(WAYS_IN)) {
    if (!(link instanceof HTMLAnchorElement) || link.closest(".population")) continue;
    link.dataset.bare ??= link.getAttribute("href") ?? "";
    const [path, own] = link.dataset.bare.split("?");
    const query = new URLSearchParams([...new URLSearchParams(own), ...kept]);
    link.setAttribute("href", query.size ? `${path}?${query}` : path);
  }
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element) target.closest(".population > form")?.setAttribute("data-typed", "");
});

/** With something typed, a tab sends the form instead of following its own address.
 * @param {MouseEvent} event */
function applyOnLeaving(event) {
  const tab = /** @type {Element} */ (event.target).closest(".population .tabs a");
  const form = document.querySelector(".population > form[data-typed]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!(tab instanceof HTMLAnchorElement) || !(form instanceof HTMLFormElement) || opensElsewhere) return;
  event.preventDefault();
  event.stopPropagation();
  form.setAttribute("action", tab.getAttribute("href")?.split("?")[0] ?? "");
  form.vista.value = new URLSearchParams(tab.search).get("vista") ?? "";
  form.requestSubmit();
}

document.addEventListener("click", applyOnLeaving, { capture: true });
document.addEventListener("viewshown", keepSelection);
addEventListener("pageshow", keepSelection);
keepSelection();
