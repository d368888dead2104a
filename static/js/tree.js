// The hierarchy pane. It opens down to the selection, and keeps open what the user has opened.

import "./tree-moves.js";
import { get } from "./requests.js";
import { onSelection, selection } from "./selection.js";

const tree = document.getElementById("tree");
const opened = new Set(["top"]);
let latest = 0;
let stale = false;

async function fetchItems(query) {
  return (await get(`${tree.dataset.url}?${query}&relation=${selection().relation}`, () => draw(selection())))?.text();
}

async function draw({ concept, edge }) {
  const turn = ++latest;
  // A row that is on show only needs marking, unless a decision has changed the tree. The pages loaded so far stay.
  const row = tree.querySelector(`a[href="?${edge ? `edge=${edge}` : `concept=${concept}`}"]`);
  stale ||= Boolean(document.querySelector("#saved b"));
  if (row && !stale) {
    for (const marked of tree.querySelectorAll("[aria-current]")) marked.removeAttribute("aria-current");
    row.setAttribute("aria-current", "true");
    row.scrollIntoView({ block: "nearest" });
    return;
  }
  const html = await fetchItems(new URLSearchParams([["concept", concept], ["edge", edge], ...[...opened].reverse().map((id) => ["open", id])]));
  if (!html || turn !== latest) return;
  const hadFocus = tree.contains(document.activeElement);
  tree.innerHTML = html;
  stale = false;
  const current = tree.querySelector("[aria-current]");
  current?.scrollIntoView({ block: "nearest" });
  if (hadFocus) current?.focus();
}

async function toggle(twisty) {
  const opening = twisty.ariaExpanded !== "true";
  const row = twisty.closest(".node");
  twisty.ariaExpanded = opening;
  opened[opening ? "add" : "delete"](twisty.dataset.node);
  // A fresh tree is on its way, and would not know of this.
  if (stale) return draw(selection());
  const html = opening && (await fetchItems(`parent=${twisty.dataset.node}`));
  row.nextElementSibling?.remove();
  if (html && twisty.ariaExpanded === "true") row.insertAdjacentHTML("afterend", `<ul>${html}</ul>`);
}

tree.addEventListener("click", async ({ target }) => {
  if (target.matches(".twisty")) toggle(target);
  if (target.dataset.page) {
    const html = await fetchItems(target.dataset.page);
    if (html && target.isConnected) target.closest("li").outerHTML = html;
  }
});

onSelection(draw);
