// Sends files as soon as they are chosen or dropped, with a bar and a way to stop.
import { ACCEPT_ADDRESS, GONE, complain, leave } from "./navigation.js";

/** @typedef {{ file: File, name: string }} Named */

/** @type {XMLHttpRequest | null} */
let sending = null;

/** @param {EventTarget | null} target */
const formOf = (target) =>
  /** @type {HTMLFormElement | null} */ (target instanceof Element ? target.closest("form[data-upload]") : null);
/** Files may be dropped anywhere on a page that takes them. */
const dropzone = () => document.querySelector(".dropzone");

/** @param {HTMLFormElement} form @param {Named[]} files */
function send(form, files) {
  if (sending) return;
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  const isTooMuch = bytes > Number(form.dataset.most) || files.length > Number(form.dataset.mostFiles);
  if (isTooMuch) return complain(form, form.dataset.tooMuch ?? "");
  const fields = new FormData();
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string") fields.append(name, value);
  }
  for (const { file, name } of files) fields.append("ficheros", file, name);

  const panel = /** @type {HTMLElement} */ (form.querySelector(".sending"));
  const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  // Unlike fetch, it says how much has gone.
  const request = new XMLHttpRequest();
  request.upload.addEventListener("progress", ({ loaded, total }) => (bar.value = loaded / total));
  request.addEventListener("abort", () => complain(form, "Ha cancelado el envío, y no se ha guardado nada."));
  request.addEventListener("error", () => complain(form, `El envío se ha cortado, y no se ha guardado nada. ${GONE}`));
  request.addEventListener("load", () => {
    if (request.status === 200) return leave(new URL(request.responseText, location.href));
    complain(form, request.getResponseHeader("Content-Type")?.includes("html") ? GONE : request.responseText);
  });
  request.addEventListener("loadend", () => {
    sending = null;
    panel.hidden = true;
    focused?.focus();
  });
  request.open("POST", form.action);
  request.setRequestHeader("Accept", ACCEPT_ADDRESS);
  request.send(fields);
  sending = request;
  form.querySelector(".refusal")?.remove();
  bar.value = 0;
  panel.hidden = false;
  panel.querySelector("button")?.focus();
}

/** @param {FileSystemEntry} entry @returns {Promise<Named[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [{ file, name: entry.fullPath }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return found.flat();
    for (const inner of batch) {
      if (!inner.name.startsWith(".")) found.push(await filesIn(inner));
    }
  }
}

/** @param {DataTransferItem} item */
function filesOf(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (entry?.isDirectory) return filesIn(entry);
  return file ? [{ file, name: file.name }] : [];
}

document.addEventListener("change", ({ target }) => {
  const form = formOf(target);
  if (!form || !(target instanceof HTMLInputElement) || !target.files?.length) return;
  send(
    form,
    [...target.files].map((file) => ({ file, name: file.webkitRelativePath || file.name })),
  );
  // Choosing the same file again is then a change too.
  target.value = "";
});

document.addEventListener(
  "submit",
  (event) => {
    const form = formOf(event.target);
    if (!form) return;
    event.preventDefault();
    send(form, []);
  },
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.hasAttribute("data-abort")) sending?.abort();
});

document.addEventListener("dragover", (event) => {
  if (!dropzone() || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dropzone()?.classList.add("ready");
});

document.addEventListener("dragleave", () => dropzone()?.classList.remove("ready"));

document.addEventListener("drop", async (event) => {
  const form = formOf(dropzone());
  if (!form || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dropzone()?.classList.remove("ready");
  try {
    send(form, (await Promise.all([...event.dataTransfer.items].map(filesOf))).flat());
  } catch {
    complain(form, "El navegador no ha podido leer esa carpeta. Pruebe con «Elegir una carpeta».");
  }
});

// Leaving the page would cut the upload off.
addEventListener("beforeunload", (event) => {
  if (sending && sending.readyState !== XMLHttpRequest.DONE) event.preventDefault();
});
