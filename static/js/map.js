// Pans and zooms an adventure's map. Without script it is a picture that scrolls.
const mapViews = tabMemory("maps");
const [LEAST_SCALE, MOST_SCALE] = [0.02, 2];
let [mapScale, dragged, pinched] = [1, null, null];

function mapParts() {
  const frame = page.querySelector(".map");
  return { frame, svg: frame?.firstElementChild, size: frame?.firstElementChild.viewBox.baseVal };
}

// The point of the map that is at `x` and `y` of the window stays there.
function zoomTo(scale, x, y) {
  const { frame, svg, size } = mapParts();
  const [around, before] = [frame.getBoundingClientRect(), svg.getBoundingClientRect()];
  x ??= around.left + around.width / 2;
  y ??= around.top + around.height / 2;
  mapScale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, scale));
  svg.setAttribute("width", size.width * mapScale);
  svg.setAttribute("height", size.height * mapScale);
  const after = svg.getBoundingClientRect();
  frame.scrollBy(
    after.left + (x - before.left) * after.width / before.width - x,
    after.top + (y - before.top) * after.height / before.height - y,
  );
}

function scaleThatFits() {
  const { frame, size } = mapParts();
  return Math.min(1, (frame.clientWidth - 2) / size.width, (frame.clientHeight - 2) / size.height);
}

// A map opens where it was left, unless it has changed; or else at its start.
document.addEventListener("haven:drawn", () => {
  const { frame, size } = mapParts();
  if (!frame) return;
  const view = mapViews.get(location.pathname);
  const isSame = view?.width === size.width && view.height === size.height;
  zoomTo(isSame ? view.scale : Math.max(0.75, scaleThatFits()));
  const [start, around] = [frame.querySelector(".start")?.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (isSame) frame.scrollTo(view.left, view.top);
  else if (start) frame.scrollBy(start.left + (start.width - around.width) / 2 - around.left, start.top - around.top - 30);
});

document.addEventListener("scroll", ({ target }) => {
  const { frame, size } = mapParts();
  if (target !== frame) return;
  mapViews.set(location.pathname, { width: size.width, height: size.height, scale: mapScale, left: frame.scrollLeft, top: frame.scrollTop });
}, true);

document.addEventListener("click", (event) => {
  const zoom = event.target.closest("[data-zoom]")?.dataset.zoom;
  if (zoom) zoomTo({ in: mapScale * 1.5, out: mapScale / 1.5, all: scaleThatFits() }[zoom]);
  if (dragged?.hasMoved) event.preventDefault();
  dragged = null;
});

// A trackpad's pinch comes as the wheel with Ctrl.
document.addEventListener("wheel", (event) => {
  if (!event.ctrlKey || !event.target.closest(".map")) return;
  event.preventDefault();
  zoomTo(mapScale * Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event.clientX, event.clientY);
}, { passive: false });

document.addEventListener("touchmove", (event) => {
  if (event.touches.length !== 2 || !event.target.closest(".map")) return;
  if (event.cancelable) event.preventDefault();
  const [one, other] = event.touches;
  const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  pinched ??= mapScale / spread;
  zoomTo(pinched * spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
}, { passive: false });
document.addEventListener("touchend", () => { pinched = null; });

document.addEventListener("dragstart", (event) => event.target.closest?.(".map") && event.preventDefault());
document.addEventListener("mousedown", (event) => {
  dragged = event.target.closest(".map svg") && { x: event.clientX, y: event.clientY };
});
document.addEventListener("mousemove", (event) => {
  if (!dragged || !event.buttons) return;
  const [across, down] = [dragged.x - event.clientX, dragged.y - event.clientY];
  if (!dragged.hasMoved && Math.hypot(across, down) < 5) return;
  mapParts().frame.scrollBy(across, down);
  dragged = { x: event.clientX, y: event.clientY, hasMoved: true };
});

document.addEventListener("mouseover", ({ target }) => {
  const name = target.closest(".map a")?.dataset.name;
  if (!name && !page.querySelector(".lit")) return;
  for (const way of page.querySelectorAll(".ways path")) way.classList.toggle("lit", way.dataset.from === name || way.dataset.to === name);
});
