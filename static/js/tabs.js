// Tabs, menus and bubbles. Without script, tabs are links down the page and the others are <details>.
const chosenTabs = tabMemory("tabs");
const FLOATING = "details[open]:is(.menu, .tile)";

function showTab() {
  const links = [...page.querySelectorAll(".tabs a")];
  const usual = page.querySelector(".tabs [data-usual]") ?? links[0];
  const chosen = links.find((link) => link.hash === chosenTabs.get(location.pathname)) ?? usual;
  for (const link of links) {
    if (link === chosen) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
    page.querySelector(link.hash).classList.toggle("is-behind", link !== chosen);
  }
}

function closeFloating(exceptAround = null) {
  for (const open of page.querySelectorAll(FLOATING)) {
    if (open.contains(exceptAround)) continue;
    if (open.contains(document.activeElement)) open.querySelector("summary").focus({ preventScroll: true });
    open.open = false;
  }
}

document.addEventListener("click", (event) => {
  closeFloating(event.target);
  const link = event.target.closest(".tabs a");
  if (!link) return;
  // A tab is no step in the history, so Back still leaves the page.
  event.preventDefault();
  chosenTabs.set(location.pathname, link.hash);
  showTab();
  // If the dock hides what was just chosen, bring it up.
  if (link.getBoundingClientRect().bottom > innerHeight * 0.6) link.scrollIntoView({ block: "start" });
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeFloating();
});

document.addEventListener("haven:drawn", showTab);

const linkedPart = document.getElementById(location.hash.slice(1))?.closest(".tab-part");
if (linkedPart) chosenTabs.set(location.pathname, `#${linkedPart.id}`);
