// A board draws the texts that the judge's rules produced, and knows no rules itself. It has a
// `title`, and `draw(scene)`, which returns an SVG element. The scene has:
//   game, ply     the game, and how many of its moves have been played
//   frame, view   that frame, and its position as the chosen viewer sees it
//   earlier       the position before the last move; at the start, the same as `view`
"use strict";

const boards = {};

/** For a game that has no drawing yet. */
function plainBoard(name) {
  return {
    title: name,
    draw: ({ view }) => html("pre", { class: "plain-board" }, view.replaceAll("/", "\n")),
  };
}

function canvas(left, top, width, height, ...children) {
  const viewBox = `${left} ${top} ${width} ${height}`;
  return svg("svg", { viewBox, role: "img", "aria-label": "The position" }, children);
}

const label = (x, y, style, text) => svg("text", { x, y, class: style }, text);
const at = (x, y, ...children) => svg("g", { transform: `translate(${x} ${y})` }, children);
const box = (x, y, width, height, rx, style) =>
  svg("rect", { x, y, width, height, rx, class: style });
const disc = (cx, cy, r, style) => svg("circle", { cx, cy, r, class: style });

/** Fills for round pieces, lit from the upper left. Each entry is ID: [lit, shaded]. */
function shading(colours) {
  const gradients = Object.entries(colours).map(([id, [lit, shaded]]) =>
    svg(
      "radialGradient",
      { id, cx: 0.35, cy: 0.3, r: 0.75 },
      svg("stop", { offset: 0, "stop-color": lit }),
      svg("stop", { offset: 1, "stop-color": shaded }),
    ),
  );
  return svg("defs", {}, gradients);
}

const stoneShading = () =>
  shading({ "black-stone": ["#5a606c", "#0c0e12"], "white-stone": ["#ffffff", "#c9ccd3"] });

/** The cells of rows joined by "/", each with its letter before the last move as `was`. */
function gridCells(view, earlier) {
  const before = earlier.split("/");
  return view
    .split("/")
    .flatMap((row, y) => [...row].map((letter, x) => ({ x, y, letter, was: before[y][x] })));
}

// Every animation ends in the position as drawn, so finishing them all skips to it.

function animated(children, keyframes, timing) {
  const group = svg("g", { class: "moving" }, children);
  group.animate(keyframes, { fill: "backwards", easing: "ease-in-out", ...timing });
  return group;
}

/** Brings the children to their place from an offset. */
function arriving(children, dx, dy, timing) {
  return animated(children, { transform: [`translate(${dx}px, ${dy}px)`, "none"] }, timing);
}

function appearing(children, timing) {
  return animated(children, { opacity: [0, 1], transform: ["scale(1.4)", "none"] }, timing);
}

/** Shows the children for a while only. */
function fleeting(children, delay, duration, opacity = [1, 1]) {
  const group = svg("g", { opacity: 0 }, children);
  group.animate({ opacity }, { delay, duration });
  return group;
}

/** Hides the children until a time. */
function heldBack(children, duration) {
  return animated(children, { opacity: [0, 0] }, { duration });
}
