// Keeps a group's pages up to date. They are redrawn in place, so typing and focus are undisturbed.

const POLL_MS = 1000;
const TIMEOUT_MS = 10_000;
const MISSES_BEFORE_WARNING = 3;
// Elements that came in reply to this phone's own requests. A fresh page lacks them, so a redraw keeps them.
const LOCAL = ".veil, [data-local]";
const told = tabMemory("told");
let ownRequests = 0;
let listening = false;
let misses = 0;

document.addEventListener("htmx:beforeSend", (event) => {
  if (event.detail.target === page) ownRequests += 1;
});

// AbortSignal.timeout would do, but iOS 15 lacks it.
function fetchInTime(address, headers = {}) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_MS);
  return fetch(address, { headers, signal: controller.signal });
}

function likeness(node) {
  const action = node.nodeName === "FORM" ? node.querySelector("[name=action]")?.value : "";
  return [node.nodeName, node.getAttribute?.("id"), node.getAttribute?.("name"), action].join();
}

function redraw(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-loads")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !["open", "inert"].includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  redrawChildren(old, fresh);
}

// A node that is kept is never moved, because moving it would close a phone's keyboard.
function redrawChildren(parent, fresh) {
  const left = [...parent.childNodes].filter((node) => !node.matches?.(LOCAL));
  const busy = (node) => node.contains(document.activeElement) || node.matches?.("details[open]");
  const incoming = [...fresh.childNodes].filter((node) => !node.matches?.(LOCAL));
  for (const [place, node] of incoming.entries()) {
    const found = left.findIndex((old) => likeness(old) === likeness(node));
    const later = new Set(incoming.slice(place + 1).map(likeness));
    const passed = left.slice(0, Math.max(0, found));
    if (found < 0 || passed.some((old) => later.has(likeness(old)) && (old.id || busy(old)))) {
      parent.insertBefore(node, left[0] ?? parent.querySelector(":scope > .veil"));
      continue;
    }
    for (const old of left.splice(0, found)) old.remove();
    redraw(left.shift(), node);
  }
  for (const old of left) old.remove();
}

function heightOfNotices() {
  const notices = document.getElementById("notices");
  return notices ? notices.offsetHeight + parseFloat(getComputedStyle(notices).marginBottom) : 0;
}

async function catchUp() {
  const asOf = ownRequests;
  const reply = await fetchInTime(splitAddress().ofPage, { "HX-Request": "true", "HX-Current-URL": location.href });
  const elsewhere = reply.headers.get("HX-Redirect") ?? (reply.status === 404 && "/");
  if (elsewhere) return location.assign(elsewhere);
  const fresh = Object.assign(document.createElement("template"), { innerHTML: await reply.text() });
  if (!reply.ok || sending || asOf !== ownRequests) return;
  fresh.content.getElementById("toasts")?.remove();
  const height = heightOfNotices();
  redrawChildren(page, fresh.content);
  // A notice must not push a button out from under a finger.
  if (window.scrollY) window.scrollBy({ top: heightOfNotices() - height, behavior: "instant" });
  htmx.process(page);
  tellDrawn();
  announce();
}

document.addEventListener("haven:drawn", () => {
  const news = page.querySelector("[data-toast]");
  if (!news || news.dataset.toast === told.get("latest")) return;
  told.set("latest", news.dataset.toast);
  toast(news.textContent, "success");
});

async function listen() {
  const pulse = page.querySelector("[data-pulse]")?.dataset.pulse;
  if (!pulse || document.hidden || listening || sending) return;
  listening = true;
  try {
    const reply = await fetchInTime(pulse);
    if (reply.status >= 500) throw new Error(reply.statusText);
    if (reply.status !== 204 && !sending) await catchUp();
    if (misses >= MISSES_BEFORE_WARNING) toasts.replaceChildren();
    misses = 0;
  } catch {
    if (++misses === MISSES_BEFORE_WARNING) complain("No connection to Haven. Still trying.");
  } finally {
    listening = false;
  }
}

setInterval(listen, POLL_MS);
document.addEventListener("visibilitychange", listen);
window.addEventListener("online", listen);
