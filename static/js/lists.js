// Arrow keys move between the tick boxes of a list.

document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const boxes = [...document.querySelectorAll(".ticks [type=checkbox]")];
  if (!step || event.target.closest("select, .finder")) return;
  const next = boxes[boxes.indexOf(event.target) + step];
  next?.focus();
  if (next) event.preventDefault();
});
