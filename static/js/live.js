// Keeps a group's pages up to date. A stream tells the page when its campaign has changed. While no
// stream is getting through, the page asks once a second.

const POLL_MS = 1000;
const TIMEOUT_MS = 10_000;
// The server repeats itself every five seconds, so a longer silence means that the link is dead.
const SILENCE_MS = 12_000;
const RETRY_MS = 3000;
const RETRY_REFUSED_MS = 60_000;
const MISSES_BEFORE_WARNING = 3;
const told = tabMemory("told");
let stream = null;
let noStreamUntil = 0;
let announcedVersion = null;
let ownRequests = 0;
let isUpdating = false;
let misses = 0;

function liveMarker() {
  return page.querySelector("[data-events]")?.dataset;
}

// AbortSignal.timeout would do, but iOS 15 lacks it.
function fetchInTime(address, headers = {}) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_MS);
  return fetch(address, { headers, signal: controller.signal });
}

function openStream(address) {
  const source = new EventSource(address);
  stream = { source, address, heardAt: Date.now(), works: false };
  source.onmessage = ({ data }) => {
    Object.assign(stream, { heardAt: Date.now(), works: true });
    announcedVersion = data;
    update();
  };
  source.onerror = () => {
    noStreamUntil = Date.now() + (source.readyState === EventSource.CLOSED ? RETRY_REFUSED_MS : RETRY_MS);
    closeStream();
  };
}

function closeStream() {
  stream?.source.close();
  stream = null;
}

// A hidden tab lets go, because a browser allows only six connections to a site.
function keepStream() {
  const address = !document.hidden && liveMarker()?.events;
  if (stream && (stream.address !== address || Date.now() - stream.heardAt > SILENCE_MS)) closeStream();
  if (address && !stream && Date.now() >= noStreamUntil) openStream(address);
}

// Returns false if the fresh page had to be dropped, because this phone has acted meanwhile.
async function catchUp() {
  const asOf = ownRequests;
  const reply = await fetchInTime(splitAddress().ofPage, { "HX-Request": "true", "HX-Current-URL": location.href });
  const elsewhere = reply.headers.get("HX-Redirect") ?? (reply.status === 404 && "/");
  if (elsewhere) {
    location.assign(elsewhere);
    return true;
  }
  if (!reply.ok) throw new Error(reply.statusText);
  const html = await reply.text();
  if (sending || asOf !== ownRequests) return false;
  redrawPage(html);
  return true;
}

async function followStream() {
  while (announcedVersion !== null && liveMarker() && !sending) {
    const version = announcedVersion;
    if (version !== liveMarker().version && !(await catchUp())) return;
    if (announcedVersion === version) announcedVersion = null;
  }
}

async function poll() {
  const reply = await fetchInTime(liveMarker().pulse);
  if (reply.status >= 500) throw new Error(reply.statusText);
  if (reply.status !== 204 && !sending) await catchUp();
}

async function update() {
  keepStream();
  if (!liveMarker() || document.hidden || isUpdating || sending) return;
  isUpdating = true;
  try {
    await (stream?.works ? followStream() : poll());
    if (misses >= MISSES_BEFORE_WARNING) toasts.replaceChildren();
    misses = 0;
  } catch {
    if (++misses === MISSES_BEFORE_WARNING) complain("No connection to Haven. Still trying.");
  } finally {
    isUpdating = false;
  }
  if (stream?.works && announcedVersion !== null && !misses) setTimeout(update);
}

function reconnect({ type }) {
  closeStream();
  // A stream that is opened just as the link goes would only hide that it has gone.
  noStreamUntil = type === "offline" ? Date.now() + RETRY_MS : 0;
  update();
}

document.addEventListener("htmx:beforeSend", ({ detail: { target, xhr } }) => {
  if (target !== page) return;
  ownRequests += 1;
  // News that came while the request was under way has had to wait.
  xhr.addEventListener("loadend", () => stream?.works && setTimeout(update));
});

document.addEventListener("haven:drawn", () => {
  keepStream();
  const news = page.querySelector("[data-toast]");
  if (!news || news.dataset.toast === told.get("latest")) return;
  told.set("latest", news.dataset.toast);
  toast(news.textContent, "success");
});

setInterval(update, POLL_MS);
document.addEventListener("visibilitychange", reconnect);
window.addEventListener("online", reconnect);
window.addEventListener("offline", reconnect);
