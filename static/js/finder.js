// Search boxes whose matches open a card, make a decision, or fill in a field of a form.

const optionsIn = (finder) => [...finder.querySelectorAll(".matches :is(a, button)")];
const boxOf = (finder) => finder.querySelector("[type=search]");

export function closeFinder(finder) {
  if (!finder.matches(".picker")) boxOf(finder).value = "";
  finder.querySelector(".matches").replaceChildren();
}

function chooseFirst(finder) {
  const typed = boxOf(finder).value.trim();
  // Enter may come before the matches for what was typed last, and must not pick an older one, nor add a misspelling.
  if (finder.querySelector("[data-for]")?.dataset.for === typed) {
    const [first] = optionsIn(finder);
    first?.matches(".extra") ? first.focus() : first?.click();
  } else if (typed) finder.addEventListener("htmx:afterSettle", () => chooseFirst(finder), { once: true });
}

document.addEventListener("keydown", (event) => {
  const finder = event.target.closest(".finder");
  if (!finder || event.isComposing) return;
  const stops = [boxOf(finder), ...optionsIn(finder)];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isOpen = finder.matches(".picker") ? !finder.firstElementChild.value && boxOf(finder).value : true;
  if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
  else if (event.key === "Enter" && event.target === stops[0] && isOpen) chooseFirst(finder);
  else if (event.key === "Escape" && !finder.matches(".picker")) {
    closeFinder(finder);
    document.activeElement.blur();
  } else return;
  event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  const picker = target.closest(".picker");
  if (picker) picker.firstElementChild.value = "";
});

document.addEventListener("click", ({ target }) => {
  const option = target.closest("[data-pick]");
  if (!option) return;
  const picker = option.closest(".picker");
  picker.firstElementChild.value = option.value;
  boxOf(picker).value = option.querySelector("b").textContent;
  picker.previousElementSibling?.querySelector("[type=radio]")?.click();
  closeFinder(picker);
  const submit = "button:not([type=button])";
  (picker.parentElement.querySelector(submit) ?? picker.closest("form").querySelector(submit)).focus();
});

// A name that was typed and never picked must not pass for an empty field.
document.addEventListener("htmx:confirm", (event) => {
  const unpicked = [...event.target.querySelectorAll(".picker")].find((each) => boxOf(each).value.trim() && !each.firstElementChild.value);
  if (!unpicked || !event.target.matches("form")) return;
  event.preventDefault();
  boxOf(unpicked).focus();
  htmx.trigger(boxOf(unpicked), "input");
});
