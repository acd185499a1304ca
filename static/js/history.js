// Back, Forward and reload. An open panel is an entry in the history, so that Back closes it.
let shownAddress = presentAddress();
let leavingPanel = false;
let panelLink = null;

function presentAddress() {
  return location.pathname + location.search;
}

// Splits an address into the page's part and the panel's `open=…` at its end.
function splitAddress(address = presentAddress()) {
  const [, ofPage, ofPanel] = address.match(/^(.*?)(?:[?&](open=.*))?$/);
  return { ofPage, ofPanel: ofPanel ?? "" };
}

function setAddress(address, isNewPanel = false) {
  if (isNewPanel) history.pushState({ panel: true }, "", address);
  else history.replaceState(history.state, "", address);
  shownAddress = presentAddress();
}

function leavePanelEntry() {
  if (leavingPanel) return;
  leavingPanel = Boolean(history.state?.panel);
  if (leavingPanel) history.back();
  else if (splitAddress().ofPanel) setAddress(splitAddress().ofPage);
}

function focusPanelLink() {
  const links = [...page.querySelectorAll("a[hx-get]")];
  const link = links.find((each) => each.getAttribute("href") === panelLink);
  (link?.closest(".menu:not([open])")?.querySelector("summary") ?? link)?.focus({ preventScroll: true });
  panelLink = null;
}

// Closes the panel at once, without waiting for the server.
function closePanel() {
  const veil = page.querySelector(".veil");
  if (!veil) return;
  veil.remove();
  leavePanelEntry();
  tellDrawn();
  focusPanelLink();
  catchUp().catch(() => {});
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-cancel]")) return;
  event.preventDefault();
  closePanel();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closePanel();
});

// Keep the page's query, such as a search or a chosen fighter, when a panel opens over it.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.path.startsWith("?open=")) return;
  const { ofPage } = splitAddress();
  panelLink ??= detail.path;
  detail.path = ofPage + (ofPage.includes("?") ? "&" : "?") + detail.path.slice(1);
});

// A form that leads to another page leaves no panel behind for Back to open.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const elsewhere = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!elsewhere || !history.state?.panel) return;
  event.preventDefault();
  history.replaceState(null, "");
  location.replace(elsewhere);
});

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  const asked = new URL(detail.pathInfo.finalRequestPath, location.href);
  const address = asked.pathname + asked.search;
  if (detail.requestConfig.elt.matches("[data-sets-address]")) setAddress(address);
  if (target !== page) return;
  if (page.querySelector(".veil")) return setAddress(address, !history.state?.panel && !splitAddress().ofPanel);
  leavePanelEntry();
  if (panelLink) focusPanelLink();
});

document.addEventListener("haven:drawn", () => {
  const isCovered = Boolean(page.querySelector(".veil"));
  for (const part of page.querySelectorAll(":scope > :not(.veil)")) part.inert = isCovered;
});

window.addEventListener("popstate", () => {
  const { ofPage, ofPanel } = splitAddress();
  const differs = ofPanel ? presentAddress() !== shownAddress : ofPage !== splitAddress(shownAddress).ofPage;
  leavingPanel = false;
  shownAddress = presentAddress();
  if (!ofPanel) {
    history.replaceState(null, "");
    closePanel();
  }
  if (differs) htmx.ajax("get", shownAddress, { source: page, target: page });
  else sendNextTap();
});

// Safari restores a page from its cache whatever the headers say, with forms that were already used.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// This also turns the entry of a refused post into a plain one, which a reload does not send again.
history.replaceState(splitAddress().ofPanel ? history.state : null, "", location.href);
