// The graph pane: broader concepts to the left, narrower to the right.

import cytoscape from "../vendor/cytoscape-3.35.1.min.js";
import dagre from "../vendor/cytoscape-dagre-4.0.1.min.js";
import { get } from "./requests.js";
import { onSelection, select, selection } from "./selection.js";

const LARGEST_ZOOM = 1.1;
const SMALLEST_LEGIBLE_ZOOM = 0.75;

const container = document.getElementById("graph");
const whole = document.getElementById("whole");
const note = document.getElementById("graph-note");
const ruler = document.createElement("canvas").getContext("2d");
const font = getComputedStyle(container).fontFamily;
let expanded = [];
let drawn = "";
let latest = 0;

function style() {
  const colour = (name) => getComputedStyle(container).getPropertyValue(`--${name}`).trim();
  const rules = {
    node: {
      label: "data(label)", shape: "round-rectangle", width: "data(width)", height: 26, "text-valign": "center",
      "font-size": 13, "font-family": font, color: colour("text"), "background-color": colour("panel"),
      "border-width": 1, "border-color": colour("line-strong"),
    },
    "node[?top]": { "border-width": 2, "border-color": colour("text") },
    "node.more": { "background-opacity": 0, "border-width": 0, color: colour("accent") },
    "node.child": { "background-color": colour("term"), "border-color": colour("accent"), "border-width": 2 },
    "node.parent": { "background-color": colour("hypernym") },
    edge: {
      width: 1.5, "curve-style": "bezier", "source-endpoint": "50% 0", "target-endpoint": "-50% 0",
      "line-color": colour("line-strong"), "line-style": "dashed",
    },
    'edge[state = "accepted"]': { "line-style": "solid", width: 2, "line-color": colour("good") },
    "edge.more": { "line-style": "dotted" },
    "edge.current": { width: 3, "line-color": colour("accent") },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}

function elements({ nodes, edges }, concept) {
  ruler.font = `13px ${font}`;
  const node = (data, classes) => ({ data: { ...data, width: ruler.measureText(data.label).width + 18 }, classes });
  // The selection and its parents get a node that expands them. The rest only say how much is folded away.
  const parents = new Set([+concept, ...edges.filter((edge) => edge.child === +concept).map((edge) => edge.parent)]);
  return [
    ...nodes.map(({ id, label, top, more }) => {
      const short = label.length > 32 ? `${label.slice(0, 31)}…` : label;
      return node({ id: `c${id}`, concept: id, top, label: more > 0 && !parents.has(id) ? `${short}  +${more}` : short });
    }),
    ...edges.map(({ id, child, parent, state }) => ({ data: { id: `e${id}`, edge: id, state, source: `c${parent}`, target: `c${child}` } })),
    ...nodes.filter(({ id, more }) => more > 0 && parents.has(id)).flatMap(({ id, more }) => [
      node({ id: `m${id}`, expand: id, label: `${more} more…` }, "more"),
      { data: { id: `me${id}`, source: `c${id}`, target: `m${id}` }, classes: "more" },
    ]),
  ].reverse(); // dagre stacks siblings from the bottom up.
}

function frame(focus) {
  graph.fit(undefined, 24);
  if (graph.zoom() > LARGEST_ZOOM) graph.zoom(LARGEST_ZOOM).center();
  if (graph.zoom() < SMALLEST_LEGIBLE_ZOOM) {
    graph.zoom(SMALLEST_LEGIBLE_ZOOM).center(focus.nonempty() ? focus : graph.nodes().max((node) => node.degree()).ele);
  }
}

async function draw({ concept, edge, relation }) {
  const turn = ++latest;
  const query = new URLSearchParams([["concept", concept], ["relation", relation], ...expanded.map((id) => ["expand", id])]);
  if (whole.checked) query.set("whole", "");
  const data = await (await get(`${container.dataset.url}?${query}`, () => draw(selection())))?.json();
  if (!data || turn !== latest) return;
  note.hidden = !data.note;
  note.textContent = data.note ?? "";
  const wanted = elements(data, concept);
  const shape = wanted.map((element) => element.data.id).join();
  const moved = shape !== drawn;
  if (moved) {
    graph.elements().remove();
    graph.add(wanted);
    graph.layout({ name: "dagre", rankDir: "LR", nodeSep: 9, rankSep: 34, fit: false }).run();
    drawn = shape;
  }
  for (const { id, state } of data.edges) graph.$id(`e${id}`).data({ state });
  graph.elements().removeClass("child parent current");
  graph.$id(`e${edge}`).addClass("current").sources().addClass("parent");
  const focus = graph.$id(`c${concept}`).addClass("child");
  frame(focus);
}

cytoscape.use(dagre);
const graph = cytoscape({ container, style: style(), autounselectify: true, minZoom: 0.02, maxZoom: 2.5 });

graph.on("tap", "node, edge", ({ target }) => {
  const { concept, edge, expand } = target.data();
  if (expand) {
    expanded.push(expand);
    draw(selection());
  } else if (concept || edge) {
    select(concept ? `?concept=${concept}` : `?edge=${edge}`);
  }
});
document.getElementById("png").addEventListener("click", () => {
  const bg = getComputedStyle(document.body).backgroundColor;
  // A canvas larger than this is blank in some browsers.
  const scale = Math.min(2, 16000 / Math.max(graph.elements().boundingBox().w, graph.elements().boundingBox().h));
  const href = URL.createObjectURL(graph.png({ output: "blob", full: true, bg, scale }));
  Object.assign(document.createElement("a"), { href, download: "graph.png" }).click();
});
whole.addEventListener("change", () => draw(selection()));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => graph.style(style()));
onSelection((selected) => {
  expanded = [];
  draw(selected);
});
