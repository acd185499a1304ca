// Helpers that the other scripts share, and a few small comforts. The scripts are optional: every
// page works without them.
const page = document.getElementById("page");
const toasts = document.getElementById("toasts");

// `haven:drawn` fires after every load, swap and redraw. Listeners run in the order of the script tags.
function tellDrawn() {
  document.dispatchEvent(new Event("haven:drawn"));
}

function toast(text, kind = "error") {
  toasts.append(Object.assign(document.createElement("p"), { className: `toast-note ${kind}`, textContent: text }));
}

function complain(text) {
  toasts.replaceChildren();
  toast(text);
}

// A store that survives Back and reload in this tab. If storage is off or full, it lasts for this page.
function tabMemory(name) {
  let values = {};
  try {
    values = JSON.parse(sessionStorage.getItem(name)) ?? {};
  } catch {}
  const save = () => {
    try {
      sessionStorage.setItem(name, JSON.stringify(values));
    } catch {}
  };
  return {
    keys: () => Object.keys(values),
    get: (key) => values[key],
    set(key, value) {
      values[key] = value;
      save();
    },
    delete(key) {
      delete values[key];
      save();
    },
  };
}

// Calls back before htmx acts on the reply, even if the sender has left the page by then.
function onReply(xhr, callback) {
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState === XMLHttpRequest.DONE) callback(xhr.getResponseHeader("Haven-Done") !== null);
  });
}

function showTotals() {
  for (const total of page.querySelectorAll("[data-price]")) {
    const count = Number(total.closest("form").elements.quantity.value);
    total.textContent = `¥${total.dataset.price * (Number.isInteger(count) && count > 0 ? count : 1)}`;
  }
}

// navigator.clipboard needs HTTPS, which a table on the room's Wi-Fi does not have.
function copyField(field) {
  field.select();
  if (document.execCommand("copy")) toast("Copied the link.", "success");
}

document.addEventListener("DOMContentLoaded", tellDrawn);
document.addEventListener("input", showTotals);
document.addEventListener("haven:drawn", showTotals);

document.addEventListener("click", (event) => {
  event.target.closest(".toast-note")?.remove();
  if (event.target.closest("[data-print]")) window.print();
  event.target.closest("input[readonly]")?.select();
  const copied = event.target.closest("[data-copy]")?.dataset.copy;
  if (copied) copyField(document.getElementById(copied));
});

window.addEventListener("load", () => {
  if (location.hash !== "#print") return;
  history.replaceState(null, "", location.pathname);
  window.print();
});
