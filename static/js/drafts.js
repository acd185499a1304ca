// Keeps what is typed or picked until its form goes through: across swaps, Back and reload.
const drafts = tabMemory("drafts");
const NAMING_FIELDS = ["action", "actor", "item", "subject"];
const chosenFiles = new Map();
let isFirstDraw = true;

// A key for a form that stays the same each time its page is drawn.
function draftKey(form) {
  const naming = [...form.querySelectorAll("[type=hidden]")].filter((field) => NAMING_FIELDS.includes(field.name));
  const panel = form.closest(".veil") ? splitAddress().ofPanel : "";
  return [location.pathname, panel, ...naming.map((field) => `${field.name}=${field.value}`).sort()].join(" ");
}

function isTyped(field) {
  const others = "button, fieldset, [type=hidden], [type=file], [type=password], [data-no-draft]";
  return Boolean(field.name) && !field.matches(others);
}

function isTicked(field) {
  return field.type === "radio" || field.type === "checkbox";
}

function fieldsNamed(form, name) {
  return [...form.elements].filter((field) => field.name === name);
}

function labelOf(field) {
  return field.closest("[role=radiogroup]")?.getAttribute("aria-label") ?? field.value;
}

function remember(form, fields) {
  const draft = drafts.get(draftKey(form)) ?? {};
  for (const { name } of fields) {
    const given = fieldsNamed(form, name).filter((field) => !isTicked(field) || field.checked);
    const pick = given.find((field) => field.type === "radio" && !field.defaultChecked);
    draft[name] = { values: given.map((field) => field.value), pick: pick && labelOf(pick) };
  }
  drafts.set(draftKey(form), draft);
}

// Returns the fields that it changed, or null if the form no longer offers that value.
function putBack(form, name, values) {
  const fields = fieldsNamed(form, name);
  const offered = fields[0]?.options ?? (fields[0]?.type === "radio" ? fields : null);
  const isOffered = (choice) => choice.value === values[0] && !choice.disabled;
  if (!fields.length || (offered && ![...offered].some(isOffered))) return null;
  const changed = fields.filter((field) =>
    isTicked(field) ? field.checked !== values.includes(field.value) : field.value !== values[0]);
  for (const field of changed) {
    if (isTicked(field)) field.checked = values.includes(field.value);
    else field.value = values[0];
  }
  return changed;
}

function restore(form) {
  const draft = drafts.get(draftKey(form));
  if (!draft) return;
  const [changed, lost] = [[], []];
  for (const [name, { values, pick }] of Object.entries(draft)) {
    const fields = putBack(form, name, values);
    changed.push(...fields ?? []);
    if (fields || !pick) continue;
    lost.push(pick);
    delete draft[name];
  }
  if (lost.length) drafts.set(draftKey(form), draft);
  // In a fight, a target that has fallen needs no message.
  if (lost.length && form.id === "step") toast(`No longer on offer, so not picked: ${lost.join(", ")}.`);
  for (const field of isFirstDraw ? changed : []) field.closest("details")?.setAttribute("open", "");
  for (const region of new Set(changed.map((field) => field.closest("[hx-trigger=change]")))) {
    if (region) htmx.trigger(region, "change");
  }
}

document.addEventListener("input", ({ target: field }) => {
  if (!field.form?.hasAttribute("hx-post")) return;
  if (field.type === "file") chosenFiles.set(draftKey(field.form), field.files);
  // `data-draft` marks the fields that tell the server which version of a text was edited.
  if (isTyped(field)) remember(field.form, [field, ...field.form.querySelectorAll("[data-draft]")]);
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const form = detail.requestConfig.elt;
  if (detail.target !== page || !form.matches("form")) return;
  const key = draftKey(form);
  onReply(detail.xhr, (wentThrough) => {
    if (wentThrough) return drafts.delete(key);
    if (![200, 422].includes(detail.xhr.status)) return;
    // The server's values replace the draft's for a file's text, and for a conflict that it reported.
    const taken = chosenFiles.delete(key) ? "textarea, [data-draft]" : "[data-draft]";
    page.addEventListener("htmx:afterSwap", () => {
      const shown = [...page.querySelectorAll("form")].find((each) => draftKey(each) === key);
      if (shown?.querySelector(taken)) remember(shown, shown.querySelectorAll(taken));
    }, { once: true });
  });
});

// Cancel discards a draft. Back and Escape keep it.
document.addEventListener("click", (event) => {
  const form = event.target.closest("[data-cancel]")?.closest(".panel").querySelector("form:not([data-exact])");
  if (form) drafts.delete(draftKey(form));
}, true);

document.addEventListener("submit", (event) => {
  if (event.target.matches("[data-signs-out]")) drafts.keys().forEach(drafts.delete);
});

document.addEventListener("haven:drawn", () => {
  for (const form of page.querySelectorAll("form[hx-post]")) {
    // The browser would put back values of its own, which may be older than those saved.
    form.setAttribute("autocomplete", "off");
    restore(form);
    const [file, files] = [form.querySelector("[type=file]"), chosenFiles.get(draftKey(form))];
    if (file && files) file.files = files;
  }
  for (const notice of page.querySelectorAll("[data-unsaved]")) {
    notice.hidden = !drafts.keys().some((key) => key.startsWith(`${notice.dataset.unsaved} `));
  }
  isFirstDraw = false;
  showTotals();
});
