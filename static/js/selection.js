// The one selection that the three panes share. The card holds it.

const pane = document.getElementById("card");

export function selection() {
  const { concept, edge, relation } = document.getElementById("decision").dataset;
  return { concept, edge, relation };
}

// Every request stays in the queue on show, and in the card's hierarchy.
document.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
  parameters.relation ??= selection().relation;
  for (const [name, value] of new FormData(document.getElementById("queue"))) parameters[name] ??= value;
});

export function select(query) {
  htmx.ajax("get", document.querySelector("[data-review]").dataset.review + query, { source: pane, target: pane });
}

// Calls the listener now, and after each new card has been painted.
export function onSelection(listener) {
  listener(selection());
  pane.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target === pane) requestAnimationFrame(() => setTimeout(() => listener(selection())));
  });
}
