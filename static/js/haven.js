// Comforts only: every page works without this file.

const DOUBLE_TAP_MS = 400;
const page = document.getElementById("page");
const toasts = document.getElementById("toasts");
let lastTap = -Infinity;
let openFolds = [];
let tapped = null;

// A fast server answers between the two halves of a double tap, and the second would act again.
document.addEventListener("click", (event) => {
  if (event.target.closest("button:not(.stepper *)")?.form) {
    if (event.detail > 1 && event.timeStamp - lastTap < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    lastTap = event.timeStamp;
  }
}, true);

document.addEventListener("click", (event) => {
  event.target.closest(".toast-note")?.remove();
  if (event.target.closest("[data-print]")) window.print();
  event.target.closest("input[readonly]")?.select();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") page.querySelector("[data-cancel]")?.click();
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const sender = event.detail.requestConfig.elt;
  const closing = sender.matches("[data-closes]") && sender.closest("details");
  openFolds = [...page.querySelectorAll("details[open][id]")]
    .filter((fold) => fold !== closing)
    .map((fold) => fold.id);
  const button = event.detail.requestConfig.triggeringEvent?.submitter;
  tapped = button?.id ? { id: button.id, top: button.getBoundingClientRect().top } : null;
});

document.addEventListener("htmx:afterSettle", (event) => {
  for (const id of openFolds) document.getElementById(id)?.setAttribute("open", "");
  // Odds arrive in one panel, and are repeated beside what they are the odds of.
  for (const figure of page.querySelectorAll("[data-chance-for]")) {
    document.getElementById(figure.dataset.chanceFor)?.replaceChildren(figure.textContent);
  }
  if (event.target !== page) return;
  // What was tapped stays under the finger, however the page above it has grown or shrunk.
  const button = tapped && document.getElementById(tapped.id);
  if (button && !button.closest(".dock")) {
    window.scrollBy({ top: button.getBoundingClientRect().top - tapped.top, behavior: "instant" });
  }
  // htmx keeps the focus by id. When that control has gone, the next thing to do takes it.
  if (document.activeElement === document.body || document.activeElement.disabled) {
    (page.querySelector(".dock .primary") ?? page).focus({ preventScroll: true });
  }
  for (const region of page.querySelectorAll("[data-reveal]")) {
    region.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
  const panel = page.querySelector(".panel");
  for (const part of page.querySelectorAll(":scope > :not(.veil)")) part.inert = Boolean(panel);
  (page.querySelector(".is-invalid") ?? panel?.querySelector("[autofocus]") ?? panel?.querySelector("a"))?.focus({ preventScroll: Boolean(panel) });
  announce();
});

function announce() {
  const announcer = document.getElementById("announcer");
  const news = [...page.querySelectorAll("[data-announce]")].map((region) => region.innerText).join(" ");
  if (announcer.textContent !== news) announcer.textContent = news;
}

function complain(text) {
  const note = Object.assign(document.createElement("p"), { className: "toast-note error", textContent: text });
  toasts.replaceChildren(note);
}

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    if (!event.target.matches("[data-quiet]")) complain("No connection to Haven. Try again: nothing is ever done twice.");
  });
}
document.addEventListener("htmx:responseError", (event) => {
  if (event.target.matches("[data-quiet]")) return;
  if (event.detail.xhr.status === 429) return complain("That was too much at once. Try again in a minute.");
  complain(`Haven could not do that (error ${event.detail.xhr.status}). Reload the page and try again.`);
});

window.addEventListener("load", () => {
  if (location.hash !== "#print") return;
  history.replaceState(null, "", location.pathname);
  window.print();
});
