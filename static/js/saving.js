// Saves the editor's text as it is typed. Until the server has it, a copy is in the browser's storage,
// and the next editor that opens on this adventure sends it.
const PAUSE_MS = 700;
const LONGEST_WAIT_MS = 5000;
const RESAVE_MS = 4000;
const ANSWER_MS = 300;
const writing = document.getElementById("writing");
const unsavedPrefix = `unsaved ${writing.dataset.owner} ${location.pathname} `;

function inStorage(act) {
  try {
    return act(localStorage);
  } catch {
    return null;
  }
}

// One text on its way to the server. `state` is plain data, so that it can be stored.
class Saver {
  constructor(key, state) {
    this.key = key;
    this.state = state;
  }

  get isSaved() {
    return this.state.text === this.state.saved && !this.state.unanswered;
  }

  keep() {
    inStorage((storage) => this.isSaved ? storage.removeItem(this.key) : storage.setItem(this.key, JSON.stringify(this.state)));
  }

  forget() {
    Object.assign(this.state, { saved: this.state.text, unanswered: null });
    this.keep();
  }

  // Resolves to null once all is saved, or else to `{ clash }` or `{ refusal }`.
  save() {
    this.saving ??= this.sendAll().finally(() => { this.saving = null; });
    return this.saving;
  }

  async sendAll() {
    const { state } = this;
    while (!this.isSaved) {
      // A save whose reply was lost goes again as it was, so that the server recognises it.
      state.unanswered ??= { text: state.text, submission: `${this.key} ${++state.sent}` };
      this.keep();
      const reply = await this.send().catch(() => null);
      if (reply?.seen === undefined) return this.failure(reply);
      Object.assign(state, { seen: reply.seen, saved: state.unanswered.text, unanswered: null });
      this.keep();
    }
    return null;
  }

  async send() {
    const { heading, seen, unanswered, url } = this.state;
    const body = new FormData();
    for (const [name, value] of Object.entries({ heading, seen, ...unanswered })) body.set(name, value);
    const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 20000 + unanswered.text.length / 10);
    const response = await fetch(url, { method: "POST", body, headers, signal: stop.signal });
    return { status: response.status, ...await response.json().catch(() => ({})) };
  }

  failure(reply) {
    if ([409, 422].includes(reply?.status)) this.state.unanswered = null;
    if (reply?.status === 409) return { clash: true };
    const isShutOut = [403, 404].includes(reply?.status);
    const cause = isShutOut ? "You are signed out, or this is no longer yours." : "No connection.";
    return { refusal: reply?.refusal ?? `${cause} Your text is kept on this device.`, isFinal: reply?.status === 422 };
  }
}

const { heading, seen, submission, text: textArea } = writing.elements;
// While a clash is shown, the stamps are those that caused it, so that only “Keep mine” can overrule.
const isPaused = writing.hasAttribute("data-first-seen");
const wasRefused = writing.hasAttribute("data-unsaved-text");
const saver = new Saver(unsavedPrefix + submission.value, {
  url: writing.getAttribute("action"), heading: heading.value, seen: writing.dataset.firstSeen ?? seen.value,
  text: textArea.value, saved: wasRefused ? null : textArea.value, unanswered: null, sent: 0,
});
const otherTabs = new BroadcastChannel(unsavedPrefix);
const keysInUse = new Set([saver.key]);
let [saveTimer, firstUnsavedAt, isLeaving] = [null, null, false];

function showSaving(words, isTrouble = false) {
  const status = document.getElementById("saving");
  if (status.textContent !== words) status.textContent = words;
  status.classList.toggle("unsaved", isTrouble);
}

// The server answers a plain post of a text that it cannot save with a page that says why.
function showRefusal(refused) {
  const { state } = refused;
  [writing.action, heading.value, seen.value, textArea.value] = [state.url, state.heading, state.seen, state.text];
  writing.elements.csrfmiddlewaretoken.value = csrfToken();
  tabMemory("refused").set("key", refused.key);
  isLeaving = true;
  writing.submit();
}

async function saveNow() {
  clearTimeout(saveTimer);
  firstUnsavedAt = null;
  if (isPaused || isLeaving || saver.isSaved) return saver.isSaved;
  const trouble = await saver.save();
  if (trouble?.clash) {
    showRefusal(saver);
  } else if (trouble) {
    showSaving(`Not saved. ${trouble.refusal}`, true);
    clearTimeout(saveTimer);
    if (!trouble.isFinal) saveTimer = setTimeout(saveNow, RESAVE_MS);
  } else {
    showSaving("Saved");
    writing.dispatchEvent(new Event("haven:saved"));
  }
  return !trouble;
}

textArea.addEventListener("input", () => {
  Object.assign(saver.state, { text: textArea.value, cursor: textArea.selectionEnd });
  saver.keep();
  if (saver.isSaved || !document.querySelector("#saving.unsaved")) showSaving(saver.isSaved ? "Saved" : "Saving…");
  firstUnsavedAt ??= Date.now();
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveNow, Date.now() - firstUnsavedAt > LONGEST_WAIT_MS ? 0 : PAUSE_MS);
});

// Giving way sends the text once more, so that History has whatever was added to it here.
async function settleClash(keepsOwn) {
  if (keepsOwn) saver.state.seen = seen.value;
  const trouble = await saver.save();
  if (trouble?.refusal) {
    saver.state.seen = writing.dataset.firstSeen;
    saver.keep();
    return complain(trouble.refusal);
  }
  if (trouble && keepsOwn) return showRefusal(saver);
  saver.forget();
  location.replace(saver.state.url);
}

// Whatever leaves the page waits for the save, so that the next page has the latest text.
async function saveFirst(event, goOn) {
  if (saver.isSaved || event.defaultPrevented) return;
  event.preventDefault();
  if (isPaused && (event.target === writing || event.target.id === "give-way")) settleClash(event.target === writing);
  else if (await saveNow()) goOn();
  else if (!isLeaving) complain(isPaused ? "Choose one of the two texts first." : "Your text is not saved yet, so this page stays open.");
}

window.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (link && !event.ctrlKey && !event.metaKey) saveFirst(event, () => location.assign(link.href));
});
window.addEventListener("submit", (event) => saveFirst(event, () => {
  // The preview may have been drawn again meanwhile, and a form outside the page cannot be sent.
  if (!event.target.isConnected) page.append(event.target);
  event.target.requestSubmit(event.submitter);
}));
document.addEventListener("visibilitychange", () => document.hidden && saveNow());
window.addEventListener("online", saveNow);
window.addEventListener("beforeunload", (event) => {
  const isStored = inStorage((storage) => storage.getItem(saver.key));
  if (!saver.isSaved && !isStored && !isLeaving) event.preventDefault();
});

// A tab that is still open sends its own text.
otherTabs.onmessage = ({ data: key }) => key ? keysInUse.add(key) : otherTabs.postMessage(saver.key);

function storedSavers() {
  const keys = inStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(unsavedPrefix))) ?? [];
  return keys.filter((key) => !keysInUse.has(key)).map((key) => new Saver(key, JSON.parse(localStorage.getItem(key))));
}

// Sends what earlier pages left unsaved, and then shows the draft with it.
async function sendLeftovers() {
  textArea.readOnly = storedSavers().length > 0;
  if (textArea.readOnly) {
    showSaving("Saving what you typed before…");
    otherTabs.postMessage(null);
    await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
  }
  const leftovers = storedSavers();
  for (const leftover of leftovers) {
    const trouble = await leftover.save();
    if (trouble?.clash || trouble?.isFinal) return showRefusal(leftover);
    if (trouble) {
      showSaving(`What you typed before is not saved yet. ${trouble.refusal}`, true);
      return setTimeout(sendLeftovers, RESAVE_MS);
    }
  }
  if (leftovers.length) return location.reload();
  textArea.readOnly = false;
  showSaving("Saved");
}

// The page that sent the refused text has any words that were typed while this one loaded.
function takeOverRefused() {
  const earlier = storedSavers().find((each) => each.key === tabMemory("refused").get("key"));
  if (earlier) {
    textArea.value = saver.state.text = earlier.state.text;
    textArea.setSelectionRange(earlier.state.cursor, earlier.state.cursor);
    textArea.focus({ preventScroll: true });
  }
  saver.keep();
  earlier?.forget();
  showSaving("Not saved", true);
}

if (wasRefused) takeOverRefused();
else sendLeftovers();
