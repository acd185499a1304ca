// Keeps the scroll position, the focus and the open <details> through a swap, and says what is new.

let beforeSwap = null;

function announce() {
  const announcer = document.getElementById("announcer");
  const news = [...page.querySelectorAll("[data-announce]")].map((region) => region.innerText).join(" ");
  if (announcer.textContent !== news) announcer.textContent = news;
}

document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.target !== page) return;
  const sender = event.detail.requestConfig.elt;
  const closing = sender.matches("[data-closes]") && sender.closest("details");
  const button = event.detail.requestConfig.triggeringEvent?.submitter;
  beforeSwap = {
    place: placeShown(),
    sheetTop: page.querySelector(".whole-sheet")?.scrollTop ?? 0,
    folds: [...page.querySelectorAll("details[open][id]")].filter((fold) => fold !== closing).map((fold) => fold.id),
    tapped: button?.id && !button.closest(".dock") ? { id: button.id, top: button.getBoundingClientRect().top } : null,
  };
});

document.addEventListener("htmx:afterSettle", (event) => {
  // Odds arrive in one panel; copy each figure to its place beside the choice that it is for.
  for (const figure of page.querySelectorAll("[data-chance-for]")) {
    document.getElementById(figure.dataset.chanceFor)?.replaceChildren(...figure.cloneNode(true).childNodes);
  }
  if (event.target !== page) return tellDrawn();
  for (const id of beforeSwap.folds) document.getElementById(id)?.setAttribute("open", "");
  tellDrawn();
  if (placeShown() === beforeSwap.place || page.querySelector(".panel")) {
    keepPlace(beforeSwap);
    moveFocus();
  } else {
    startAtTop();
  }
  announce();
});

// An adventure's page has one address, and says which section it shows.
function placeShown() {
  return page.querySelector("[data-place]")?.dataset.place;
}

function startAtTop() {
  window.scrollTo({ top: 0, behavior: "instant" });
  (page.querySelector("[data-takes-focus]") ?? page).focus({ preventScroll: true });
}

function keepPlace({ tapped, sheetTop }) {
  page.querySelector(".whole-sheet")?.scrollTo({ top: sheetTop, behavior: "instant" });
  // What was tapped stays under the finger, however the page above it has grown or shrunk.
  const button = tapped && document.getElementById(tapped.id);
  const scroller = button?.closest(".whole-sheet") ?? window;
  if (button) scroller.scrollBy({ top: button.getBoundingClientRect().top - tapped.top, behavior: "instant" });
  if (page.querySelector(".panel")) return;
  for (const region of page.querySelectorAll("[data-reveal]")) {
    region.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

// htmx keeps the focus by id. When that control has gone, focus the likeliest next one.
function moveFocus() {
  const panel = page.querySelector(".panel");
  const invalid = (panel ?? page).querySelector(".is-invalid");
  if (panel) {
    (invalid ?? panel.querySelector("[autofocus]") ?? panel.querySelector("a")).focus({ preventScroll: !invalid });
  } else if (invalid) {
    invalid.focus();
  } else if (document.activeElement === document.body || document.activeElement.disabled) {
    (page.querySelector(".dock .primary") ?? page).focus({ preventScroll: true });
  }
}
