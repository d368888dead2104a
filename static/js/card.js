// Links that lead to another card, and the focus around a decision.

import { closeFinder } from "./finder.js";
import { select } from "./selection.js";

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-select]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  select(link.search);
  const finder = link.closest(".finder");
  if (finder) {
    document.activeElement.blur();
    closeFinder(finder);
  }
});

document.addEventListener("htmx:configRequest", ({ detail: { elt } }) => {
  // htmx would put the focus back in the next card's search box, where it would swallow the next keys.
  if (elt.id === "decision") document.activeElement.blur();
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.matches("#card .matches")) target.scrollIntoView({ block: "nearest" });
});
