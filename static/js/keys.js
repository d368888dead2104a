// A key works the control whose data-key names it, unless the user is typing.

const TYPING = "textarea, select, .finder, input:not([type=checkbox], [type=radio])";

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.closest(TYPING)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  // A key held down must not decide on cards that nobody has read.
  if (!control || (event.repeat && control.tagName === "BUTTON")) return;
  event.preventDefault();
  if (control.matches("input[type=search], textarea")) control.focus();
  else control.click();
});
