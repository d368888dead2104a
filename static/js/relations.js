// The keys decide the first undecided row, so after a key the next one must be in view.

let byKey = false;
document.addEventListener("keydown", () => (byKey = true));
document.addEventListener("pointerdown", () => (byKey = false));
document.addEventListener("htmx:afterSettle", () => {
  if (byKey) document.querySelector(".proposals .current")?.scrollIntoView({ block: "nearest" });
});
