// Words selected in a document, as offsets into its text.

const tools = document.getElementById("excerpt");
const article = document.querySelector("[data-document]");

// The server counts code points, not UTF-16 units.
const length = (text) => [...text].length;

function excerpt() {
  const selected = getSelection();
  if (selected.isCollapsed) return null;
  const range = selected.getRangeAt(0).cloneRange();
  const start = range.startContainer;
  const paragraph = (start instanceof Element ? start : start.parentElement).closest("[data-start]");
  if (!paragraph) return null;
  if (!paragraph.contains(range.endContainer)) range.setEnd(paragraph, paragraph.childNodes.length);
  const text = range.toString();
  range.setStart(paragraph, 0);
  const end = Number(paragraph.dataset.start) + length(range.toString().trimEnd());
  return text.trim() ? { start: end - length(text.trim()), end } : null;
}

document.addEventListener("selectionchange", () => {
  const found = excerpt();
  tools.hidden = !found;
  const next = location.pathname + location.search;
  for (const button of found ? tools.children : []) {
    button.dataset.query = new URLSearchParams({ document: article.dataset.document, next, ...found });
  }
});

// Pressing a button would clear the selection before the click.
tools.addEventListener("mousedown", (event) => event.preventDefault());
