import "./board.js";
import "./bookmarks.js";
import "./jobs.js";
import "./merge.js";
import "./navigation.js";
import "./people.js";
import "./upload.js";
import "./population.js";
import "./puzzles.js";

/** The token is in a cookie by now, and a change is announced once. Neither belongs in a bookmark. */
function tidyAddress() {
  const address = new URL(location.href);
  for (const name of ["clave", "hecho"]) {
    if (address.searchParams.has(name)) address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.hasAttribute("data-copy")) return;
  await navigator.clipboard.writeText(target.previousElementSibling?.textContent ?? "");
  target.textContent = "Copiado";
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

for (const step of [tidyAddress, centerCurrent]) {
  document.addEventListener("viewshown", step);
  step();
}
