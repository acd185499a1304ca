// Saves the editor's text as it is typed. Until the server has it, a copy is in the browser's storage,
// and the next editor that opens on this adventure sends it.
const PAUSE_MS = 700;
const LONGEST_WAIT_MS = 5000;
const RESAVE_MS = 4000;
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
const saver = new Saver(unsavedPrefix + submission.value, {
  url: location.pathname + location.search, heading: heading.value, seen: seen.value,
  text: textArea.value, saved: textArea.value, unanswered: null, sent: 0,
});
const isPaused = writing.hasAttribute("data-paused");
let [saveTimer, firstUnsavedAt, isLeaving] = [null, null, false];

function showSaving(words, isTrouble = false) {
  const status = document.getElementById("saving");
  if (status.textContent !== words) status.textContent = words;
  status.classList.toggle("unsaved", isTrouble);
}

// The server answers a plain post of a text that clashes with a page that shows both.
function showClash(clashing) {
  const { state } = clashing;
  [writing.action, heading.value, seen.value, textArea.value] = [state.url, state.heading, state.seen, state.text];
  writing.elements.csrfmiddlewaretoken.value = csrfToken();
  isLeaving = true;
  writing.submit();
}

async function saveNow() {
  clearTimeout(saveTimer);
  firstUnsavedAt = null;
  if (isPaused || saver.isSaved) return true;
  const trouble = await saver.save();
  if (trouble?.clash) {
    showClash(saver);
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
  saver.state.text = textArea.value;
  saver.keep();
  if (isPaused) return;
  if (!document.querySelector("#saving.unsaved")) showSaving(saver.isSaved ? "Saved" : "Saving…");
  firstUnsavedAt ??= Date.now();
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveNow, Date.now() - firstUnsavedAt > LONGEST_WAIT_MS ? 0 : PAUSE_MS);
});

// Whatever leaves the page waits for the save, so that the next page has the latest text.
async function saveFirst(event, goOn) {
  if (isPaused) return saver.forget();
  if (saver.isSaved || event.defaultPrevented) return;
  event.preventDefault();
  if (await saveNow()) goOn();
  else if (!isLeaving) complain("Your text is not saved yet, so this page stays open.");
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
document.addEventListener("visibilitychange", () => document.hidden && !isLeaving && saveNow());
window.addEventListener("online", saveNow);
window.addEventListener("beforeunload", (event) => {
  const isStored = inStorage((storage) => storage.getItem(saver.key));
  if (!saver.isSaved && !isStored && !isLeaving) event.preventDefault();
});

// Sends what earlier pages left unsaved, and then shows the draft with it.
async function sendLeftovers() {
  const keys = inStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(unsavedPrefix))) ?? [];
  const leftovers = keys.map((key) => new Saver(key, JSON.parse(localStorage.getItem(key))));
  if (isPaused) return leftovers.filter((each) => each.state.text === textArea.value).forEach((each) => each.forget());
  if (!leftovers.length) return showSaving("Saved");
  textArea.readOnly = true;
  showSaving("Saving what you typed before…");
  for (const leftover of leftovers) {
    const trouble = await leftover.save();
    if (trouble?.clash || trouble?.isFinal) {
      if (trouble.isFinal) leftover.forget();
      return showClash(leftover);
    }
    if (trouble) {
      showSaving(`What you typed before is not saved yet. ${trouble.refusal}`, true);
      return setTimeout(sendLeftovers, RESAVE_MS);
    }
  }
  location.reload();
}

sendLeftovers();
