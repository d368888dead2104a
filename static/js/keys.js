// A key works the control whose data-key names it, unless the user is typing. An open dialog has the keys to itself.

const TYPING = "textarea, select, .finder, input:not([type=checkbox], [type=radio])";

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("dialog textarea")) {
    event.target.form.requestSubmit(event.target.form.querySelector("button:not([type=button])"));
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const dialog = document.querySelector("dialog[open]");
  // The focus lingers for a moment in a dialog that has just closed.
  if (event.target.closest(TYPING) && !event.target.closest("dialog:not([open])")) {
    if (event.key === "Escape" && !dialog) event.target.blur();
    return;
  }
  const control = (dialog ?? document).querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  // A key held down must not decide on cards that nobody has read.
  if (!control || (event.repeat && control.tagName === "BUTTON")) return;
  event.preventDefault();
  if (control.matches("input[type=search], textarea, select, summary")) control.focus();
  if (!control.matches("input[type=search], textarea, select")) control.click();
});

// Arrow keys step through a closed list of choices and change it at once, so from the keyboard it takes Enter.
for (const form of document.querySelectorAll("[data-submits-on-change]")) {
  let stepping = false;
  form.addEventListener("pointerdown", () => (stepping = false));
  form.addEventListener("keydown", ({ key, target }) => {
    stepping = key !== "Enter" && target.matches("select");
    if (key === "Enter") form.requestSubmit();
  });
  form.addEventListener("change", () => stepping || form.requestSubmit());
}
