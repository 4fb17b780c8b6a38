import "./board.js";
import "./navigation.js";
import "./people.js";

// The token is in a cookie by now, and should not end up in a bookmark.
const address = new URL(location.href);
if (address.searchParams.has("clave")) {
  address.searchParams.delete("clave");
  history.replaceState(null, "", address);
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.hasAttribute("data-copy")) return;
  await navigator.clipboard.writeText(target.previousElementSibling?.textContent ?? "");
  target.textContent = "Copiado";
});

// A text travels in the address. One that is too long is refused here, where it is not lost.
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement)) return;
  const bytes = new URLSearchParams({ text: target.value }).toString().length;
  const isTooLong = bytes > Number(target.dataset.most);
  target.setCustomValidity(isTooLong ? "La lista es demasiado larga. Acórtela, o use la terminal." : "");
});

/** Scrolls a list or a drawing, and not the page, to what it marks as current. */
function centerCurrent() {
  for (const box of document.querySelectorAll("[data-centered]")) {
    const current = box.querySelector("[aria-current]")?.getBoundingClientRect();
    if (!current) continue;
    const frame = box.getBoundingClientRect();
    box.scrollLeft += current.x - frame.x - (frame.width - current.width) / 2;
    box.scrollTop += current.y - frame.y - (frame.height - current.height) / 2;
  }
}

document.addEventListener("viewshown", centerCurrent);
centerCurrent();
