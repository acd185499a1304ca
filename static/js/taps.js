// Makes each tap count once. One that comes while the page is busy waits its turn, and one whose
// reply was lost is sent again as it was, so that the server recognises it.
const DOUBLE_TAP_MS = 400;
const UNANSWERED_MS = 10 * 60 * 1000;
const STAMPS = ["csrfmiddlewaretoken", "submission", "token", "version"];
const unanswered = tabMemory("unanswered");
const waitingTaps = [];
let sending = null;
let lastTap = { time: -Infinity };
let pressed = null;

// A key for a button or link that stays the same each time the page is drawn. In a `data-exact` form,
// such as a move in a fight, it includes the version: the button's meaning changes with the page.
function tapKey(control) {
  const { form } = control;
  if (!form) return control.getAttribute("href");
  const counts = (field) => !STAMPS.includes(field.name) || (field.name === "version" && form.matches("[data-exact]"));
  const hidden = [...form.querySelectorAll("[type=hidden]")].filter(counts);
  return JSON.stringify([control, ...hidden].map((field) => [field.name, field.value]));
}

function tapOn(control) {
  const label = control.getAttribute("aria-label") ?? control.innerText.split("\n")[0];
  const leaves = control.matches("a:not([hx-get])");
  return { key: tapKey(control), label, repeats: Boolean(control.closest(".stepper")), leavesFor: leaves && control.href };
}

function controlAt(target) {
  const control = target.closest("button, a[href]:not([href^='#'], [target], [data-cancel], svg a)");
  return control?.matches("button") && !control.form ? null : control;
}

function sendNextTap() {
  while (waitingTaps.length && !sending && !leavingPanel) {
    const tap = waitingTaps.shift();
    if (tap.leavesFor) return location.assign(tap.leavesFor);
    const control = [...page.querySelectorAll("button:enabled, a[href]")].find((each) => tapKey(each) === tap.key);
    if (control) control.click();
    else toast(`“${tap.label}” came while the page was changing, and was not done.`);
  }
}

function dropWaitingTaps() {
  const labels = waitingTaps.splice(0).filter((tap) => !tap.leavesFor).map((tap) => `“${tap.label}”`);
  if (labels.length) toast(`Not done after that: ${labels.join(", ")}.`);
}

document.addEventListener("click", (event) => {
  const control = controlAt(event.target);
  if (control && event.isTrusted) pressed = null;
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const tap = { ...tapOn(control), time: event.timeStamp };
  // A fast server answers between the two halves of a double tap, and the second would act again.
  const isDouble = control.form && event.detail > 1 && tap.time - lastTap.time < DOUBLE_TAP_MS && !tap.repeats;
  const mustWait = leavingPanel || (sending && (sending.isPost || !tap.leavesFor));
  if (!isDouble && !mustWait) {
    lastTap = tap;
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  const isImpatient = !tap.repeats && [sending, ...waitingTaps].some((each) => each?.key === tap.key);
  if (!isDouble && !isImpatient) waitingTaps.push(tap);
}, true);

// The browser fires no click if the page is swapped between press and release, so fire one here.
document.addEventListener("mousedown", (event) => {
  const control = event.button === 0 && controlAt(event.target);
  pressed = control ? { control, key: tapKey(control), isDouble: event.detail > 1 } : null;
});

document.addEventListener("mouseup", (event) => {
  const control = controlAt(event.target);
  if (!pressed || pressed.control.isConnected || !control || tapKey(control) !== pressed.key) return;
  if (tapOn(control).repeats || !pressed.isDouble) setTimeout(() => pressed && control.click());
});

// Signing up in another tab gives the browser a new token.
function csrfToken() {
  const name = document.querySelector("[name=csrf-cookie]").content;
  return document.cookie.split("; ").find((cookie) => cookie.startsWith(`${name}=`))?.slice(name.length + 1);
}

document.addEventListener("submit", ({ target: form }) => {
  const field = form.elements.csrfmiddlewaretoken;
  if (field) field.value = csrfToken() ?? field.value;
}, true);

function postKey(fields) {
  const given = [...fields].filter(([name]) => !STAMPS.includes(name));
  return JSON.stringify([location.pathname, given.map(([name, value]) => [name, value.name ?? value])]);
}

document.addEventListener("htmx:configRequest", ({ detail: { verb, formData, target } }) => {
  if (verb !== "post") return;
  const earlier = target === page && unanswered.get(postKey(formData));
  if (earlier && Date.now() - earlier.time < UNANSWERED_MS) {
    for (const [name, value] of earlier.stamps) formData.set(name, value);
  }
  if (csrfToken()) formData.set("csrfmiddlewaretoken", csrfToken());
});

function rememberUntilAnswered(xhr, fields) {
  const key = postKey(fields);
  unanswered.set(key, { time: Date.now(), stamps: [...fields].filter(([name]) => STAMPS.includes(name)) });
  onReply(xhr, () => xhr.status && xhr.status < 500 && unanswered.delete(key));
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, target, requestConfig } }) => {
  if (target !== page) return;
  const isPost = requestConfig.verb === "post";
  const control = requestConfig.triggeringEvent?.submitter ?? requestConfig.elt;
  if (isPost) rememberUntilAnswered(xhr, requestConfig.formData);
  sending = { isPost, key: tapKey(control) };
  control.classList.add("busy");
  xhr.addEventListener("loadend", () => {
    sending = null;
    control.classList.remove("busy");
    if (xhr.getResponseHeader("HX-Redirect")) waitingTaps.length = 0;
    else if (!xhr.status) complain(`No connection to Haven. Try again${isPost ? ": nothing is ever done twice" : ""}.`);
    if (isPost ? xhr.getResponseHeader("Haven-Done") : xhr.status === 200) sendNextTap();
    else dropWaitingTaps();
  });
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ target, detail }) => {
    if (detail.target !== page && !target.matches("[data-quiet]")) complain("No connection to Haven. Try again.");
  });
}

document.addEventListener("htmx:responseError", ({ target, detail: { xhr } }) => {
  if (target.matches("[data-quiet]")) return;
  const causes = {
    403: "This page's forms have expired. Reload it: what you typed is kept.",
    404: "This is no longer here, or no longer yours. Nothing was changed.",
    429: "That was too much at once. Try again in a minute.",
  };
  const stated = new DOMParser().parseFromString(xhr.responseText, "text/html").querySelector("[data-cause]");
  complain(stated?.textContent ?? causes[xhr.status] ?? `Haven could not do that (error ${xhr.status}). Try again: nothing is ever done twice.`);
});
