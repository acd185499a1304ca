// The editor's comforts: the live preview, jumps to a line, and help for the directive being typed.
const HEADING = /^ {0,3}#{2,3}(?!#)\s*\S/;
const beside = document.getElementById("beside");
const hint = document.getElementById("hint");
const isWhole = writing.hasAttribute("data-whole");
let [previewed, isPreviewing, isPreviewStale] = [null, false, false];

function linesBeforeCursor() {
  return textArea.value.slice(0, textArea.selectionStart).split("\n");
}

function headingAtCursor() {
  const lines = textArea.value.split("\n").slice(0, linesBeforeCursor().length);
  return lines.reverse().find((line) => HEADING.test(line)) ?? "";
}

// One at a time, with a rest as long as the last took, so that a long book does not load the server.
async function refreshPreview() {
  isPreviewStale = true;
  if (isPreviewing) return;
  [isPreviewing, isPreviewStale, previewed] = [true, false, headingAtCursor()];
  const started = Date.now();
  const query = isWhole ? `&heading=${encodeURIComponent(previewed)}` : "";
  const response = await fetch(writing.dataset.preview + query).catch(() => null);
  const html = response?.ok && await response.text().catch(() => "");
  if (html) {
    const open = [...beside.querySelectorAll("details[open]")].map((fold) => fold.id);
    const list = document.getElementById("sections");
    beside.innerHTML = html;
    list.replaceChildren(...beside.lastElementChild.children);
    beside.lastElementChild.remove();
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  }
  setTimeout(() => {
    isPreviewing = false;
    if (isPreviewStale) refreshPreview();
  }, Date.now() - started);
}

// Selects the line that is so far below a heading. Returns false if that is not in this text.
function goToLine(wanted, offset) {
  const lines = textArea.value.split("\n");
  const isOwn = wanted === heading.value;
  const top = isOwn ? (wanted ? -1 : 0) : lines.findIndex((line) => line.trim() === wanted.trim());
  if (!isOwn && (top < 0 || !wanted)) return false;
  const index = Math.min(lines.length - 1, Math.max(0, top + offset));
  const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
  // A browser scrolls to the cursor when a textarea takes the focus, but not to a selection.
  textArea.blur();
  textArea.setSelectionRange(start, start);
  textArea.focus();
  if (offset || !wanted) textArea.setSelectionRange(start, start + lines[index].length);
  followCursor();
  return true;
}

function insert(words, replacing = 0) {
  textArea.focus();
  textArea.setSelectionRange(textArea.selectionStart - replacing, textArea.selectionEnd);
  // Unlike setRangeText, this can be undone.
  document.execCommand("insertText", false, words);
}

function chip(words, inserts, replacing) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button small", textContent: words });
  button.addEventListener("click", () => insert(inserts, replacing));
  return button;
}

function showHint() {
  const line = linesBeforeCursor().pop();
  const [, name, rest] = line.match(/(?:^|\s)@(\w*)([^@]*)$/) ?? [];
  const helps = [...document.querySelectorAll("#help .directive")];
  const exact = helps.find((help) => help.dataset.name === name?.toLowerCase());
  if (exact) return hint.replaceChildren(Object.assign(exact.cloneNode(true), { disabled: true }));
  const chips = Object.assign(document.createElement("div"), { className: "chips" });
  const isNaming = name !== undefined && !rest;
  const selected = textArea.value.slice(textArea.selectionStart, textArea.selectionEnd);
  const link = selected ? `[${selected}](#cellar)` : `${line.trim() ? "\n" : ""}- [Open the door](#cellar)`;
  if (!isNaming) chips.append(chip("Link", link, 0));
  for (const help of helps.filter((each) => !isNaming || each.dataset.name.startsWith(name.toLowerCase()))) {
    const words = `@${help.dataset.name}`;
    const gap = isNaming || !line.trim() ? "" : /^\s*(-|@)/.test(line) ? " " : "\n";
    chips.append(chip(words, `${gap}${words} ${selected}`, isNaming ? name.length + 1 : 0));
  }
  hint.replaceChildren(chips);
}

function followCursor() {
  showHint();
  if (isWhole && saver.isSaved && headingAtCursor() !== previewed) refreshPreview();
}

for (const name of ["input", "click", "keyup", "select"]) textArea.addEventListener(name, followCursor);
writing.addEventListener("haven:saved", refreshPreview);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-heading]");
  if (link && !event.ctrlKey && !event.metaKey && goToLine(link.dataset.heading, Number(link.dataset.line))) event.preventDefault();
  const example = event.target.closest("#help .directive")?.querySelector("code").textContent;
  if (!example) return;
  textArea.selectionStart = textArea.selectionEnd;
  insert(`${linesBeforeCursor().pop().trim() ? "\n" : ""}${example}`);
});

document.querySelector(".outline [aria-current]")?.scrollIntoView({ block: "nearest" });
const askedLine = new URLSearchParams(location.search).get("line");
if (!wasRefused && (askedLine || isWhole)) goToLine(writing.dataset.opensAt, Number(askedLine) || 0);
else if (!wasRefused) textArea.setSelectionRange(textArea.value.length, textArea.value.length);
showHint();
