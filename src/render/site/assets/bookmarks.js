// The pages are under a folder whose name changes at every start. The browser remembers the latest one,
// where only this origin can read it, and so a bookmark from an earlier start can follow it.

const STORED_AS = "trivium.carpeta";
const FOLDER = /^\/[0-9a-f]{32}(\/|$)/;

function followBookmark() {
  const folder = localStorage.getItem(STORED_AS);
  if (!folder || location.pathname.startsWith(folder)) return;
  const view = location.pathname.replace(FOLDER, "/").split("/").at(-1);
  const query = new URLSearchParams(location.search);
  query.delete("clave");
  location.replace(`${folder}${view === "entrar" ? "" : `${view}?${query}`}`.replace(/\?$/, "") + location.hash);
}

try {
  if (document.querySelector("main[data-stale]")) followBookmark();
  else localStorage.setItem(STORED_AS, location.pathname.match(FOLDER)?.[0] ?? "");
} catch {
  // A browser that stores nothing still has the first address, and the page says so.
}
