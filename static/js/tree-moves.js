// Moving about the tree by arrow keys, and moving a branch by dragging it onto its new parent.

const tree = document.getElementById("tree");
const card = document.getElementById("card");
let dragged = null;

document.getElementById("to-tree").addEventListener("click", () => {
  (tree.querySelector("[aria-current]") ?? tree.querySelector("a, button"))?.focus();
});

tree.addEventListener("keydown", (event) => {
  const rows = [...tree.querySelectorAll("a, .group .twisty, [data-page]")];
  const row = event.target.closest(".node");
  const twisty = row?.querySelector(".twisty");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) rows[rows.indexOf(row?.querySelector("a") ?? event.target) + step]?.focus();
  else if (event.key === "ArrowRight" && twisty?.ariaExpanded === "false") twisty.click();
  else if (event.key === "ArrowLeft" && twisty?.ariaExpanded === "true") twisty.click();
  else if (event.key === "ArrowLeft") event.target.closest("ul").previousElementSibling?.querySelector("a, button")?.focus();
  else return;
  event.preventDefault();
});

function dropTarget({ target }) {
  const link = target.closest(".node")?.querySelector("a");
  return dragged && link && !dragged.closest("li").contains(link) ? link : null;
}

if (tree.dataset.decide) {
  tree.addEventListener("dragstart", ({ target }) => (dragged = target.closest("a")));
  tree.addEventListener("dragend", () => {
    dragged = null;
    tree.querySelector(".over")?.classList.remove("over");
  });
  tree.addEventListener("dragover", (event) => {
    tree.querySelector(".over")?.classList.remove("over");
    dropTarget(event)?.parentElement.classList.add("over");
    if (dropTarget(event)) event.preventDefault();
  });
  tree.addEventListener("drop", (event) => {
    const parent = dropTarget(event)?.dataset.concept;
    if (!parent) return;
    event.preventDefault();
    const values = { ...Object.fromEntries(new URLSearchParams(dragged.search)), version: dragged.dataset.version, parent, stay: 1 };
    htmx.ajax("post", tree.dataset.decide, { source: card, target: card, values });
  });
}
