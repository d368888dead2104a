// Links and searches that lead to a decision or to another card.

import "./keys.js";
import { select } from "./selection.js";

const optionsIn = (finder) => [...finder.querySelectorAll(".matches :is(a, button)")];

function closeFinder(finder) {
  const input = finder.querySelector("input");
  input.value = "";
  finder.querySelector(".matches").replaceChildren();
  document.activeElement.blur();
}

function chooseFirst(finder) {
  const input = finder.querySelector("input");
  // Enter may come before the matches for what was typed last, and must not pick an older one.
  if (finder.querySelector("[data-for]")?.dataset.for === input.value.trim()) optionsIn(finder)[0]?.click();
  else if (input.value.trim()) finder.addEventListener("htmx:afterSettle", () => chooseFirst(finder), { once: true });
}

function keyInFinder(event, finder) {
  const input = finder.querySelector("input");
  const stops = [input, ...optionsIn(finder)];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
  else if (event.key === "Escape") closeFinder(finder);
  else if (event.key === "Enter" && event.target === input) chooseFirst(finder);
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  const finder = event.target.closest(".finder");
  if (finder && !event.isComposing) keyInFinder(event, finder);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-select]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  select(link.search);
  const finder = link.closest(".finder");
  if (finder) closeFinder(finder);
});

document.addEventListener("htmx:configRequest", ({ detail: { elt, parameters, triggeringEvent } }) => {
  if (elt.id !== "decision") return;
  // htmx would put the focus back in the next card's search box, where it would swallow the next keys.
  document.activeElement.blur();
  // crypto.randomUUID is missing on plain HTTP.
  parameters.request_id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  // The offer to set a proposal aside repeats the decision that was refused.
  const { verb, parent } = triggeringEvent.submitter?.dataset ?? {};
  Object.assign(parameters, verb && { verb }, parent && { parent });
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.matches("#card .matches")) target.scrollIntoView({ block: "nearest" });
});
