// Redraws the page in place from a fresh copy, so that typing and focus are undisturbed.

// Elements that came in reply to this phone's own requests. A fresh page lacks them, so a redraw keeps them.
const LOCAL = ".veil, [data-local]";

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

function redrawPage(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  fresh.content.getElementById("toasts")?.remove();
  const height = heightOfNotices();
  redrawChildren(page, fresh.content);
  // A notice must not push a button out from under a finger.
  if (window.scrollY) window.scrollBy({ top: heightOfNotices() - height, behavior: "instant" });
  htmx.process(page);
  tellDrawn();
  announce();
}
