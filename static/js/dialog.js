// A control with data-dialog opens that form. Its data-query, or else the card, says what the form is about.

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-shows=keys]")) document.getElementById("keys").showModal();
  target.closest(".others a")?.closest("details").removeAttribute("open");
  const control = target.closest("[data-dialog]");
  if (!control) return;
  control.closest("details")?.removeAttribute("open");
  const { concept = "", edge = "" } = document.getElementById("decision")?.dataset ?? {};
  const values = { concept, edge, ...Object.fromEntries(new URLSearchParams(control.dataset.query)) };
  // It opens at once, so that the keys that follow can't reach the card.
  body.replaceChildren();
  dialog.showModal();
  htmx.ajax("get", dialog.dataset.url.replace("NAME", control.dataset.dialog), { source: body, target: body, values });
});

document.addEventListener("htmx:afterSettle", () => {
  if (dialog.open && !body.contains(document.activeElement)) body.querySelector("button")?.focus();
});

// A link from a quality check opens the form that puts it right.
const asked = new URLSearchParams(location.search).get("dialog");
if (asked) document.querySelector(`[data-dialog="${CSS.escape(asked)}"]`)?.click();

document.addEventListener("dialog:done", () => dialog.close());
