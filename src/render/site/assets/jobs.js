// Keeps a job's bar up to date. When the job ends, a page that was waiting for it loads again.
import { GONE, say } from "./navigation.js";

let isPolling = false;

async function poll() {
  if (isPolling) return;
  isPolling = true;
  for (let meter; (meter = document.querySelector("[data-poll]")); ) {
    const response = await fetch(meter.getAttribute("data-poll") ?? "").catch(() => null);
    const text = response?.ok ? await response.text() : "";
    const newer = new DOMParser().parseFromString(text, "text/html").querySelector(".meter");
    if (!newer) {
      say(GONE);
      break;
    }
    const isAwaited = meter.isConnected && meter.closest("[data-awaits-job]");
    meter.replaceWith(newer);
    if (isAwaited && !newer.hasAttribute("data-poll")) location.reload();
  }
  isPolling = false;
}

document.addEventListener("viewshown", poll);
poll();
