// The rhombus: reading a dot, following a term, and moving the radius ahead of the server's answer.

const controls = document.getElementById("controls");

document.addEventListener("click", (event) => {
  const term = event.target.closest("[data-term]")?.dataset.term;
  if (!term || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  controls.elements.term.value = term;
  const reveal = () => document.getElementById("journey")?.scrollIntoView({ block: "nearest" });
  document.addEventListener("htmx:afterSettle", reveal, { once: true });
  controls.requestSubmit();
});

document.addEventListener("pointerover", ({ target }) => {
  const readout = document.getElementById("readout");
  if (!readout) return;
  const term = target.closest("[data-term]")?.dataset.term;
  const dot = term && document.querySelector(`.dots [data-term="${CSS.escape(term)}"]`);
  document.querySelector(".dots .near")?.classList.remove("near");
  readout.dataset.usual ??= readout.textContent;
  readout.textContent = dot ? `“${term}”: ${dot.dataset.p} here, ${dot.dataset.q} among its siblings` : readout.dataset.usual;
  if (dot) dot.classList.add("near");
});

document.addEventListener("input", ({ target }) => {
  if (target.dataset.chooses) document.getElementById(target.dataset.chooses).checked = true;
  if (target.name !== "radius") return;
  document.querySelector("[data-radius]").textContent = target.valueAsNumber.toFixed(2);
  const circle = document.querySelector("[data-scale]");
  circle?.setAttribute("r", target.valueAsNumber * circle.dataset.scale);
});

// The address changes with the controls, so only the browser knows where a decision should come back to.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.matches("[data-returns]")) detail.parameters.next = location.pathname + location.search;
});
