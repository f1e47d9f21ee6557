// Elements are built only through these helpers, which add strings as text nodes. So nothing that
// a bot or a user wrote can become markup.
"use strict";

const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Children may be nested in arrays. Those that are false, null or empty are left out. */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function refill(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

function onClick(element, action) {
  element.addEventListener("click", action);
  return element;
}

/** Keeps the element a margin away from the box's edges. scrollIntoView would move the page too. */
function reveal(element, box, margin) {
  const inner = element.getBoundingClientRect();
  const outer = box.getBoundingClientRect();
  const above = Math.min(0, inner.top - outer.top - margin);
  box.scrollTop += above + Math.max(0, inner.bottom - outer.bottom + margin);
}

const range = (count) => Array.from({ length: count }, (_, i) => i);
const grouped = (number) => number.toLocaleString("en", { maximumFractionDigits: 3 });
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

function timeText(ms) {
  if (ms >= 1000) return `${(ms / 1000).toFixed(1)} s`;
  return `${ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0)} ms`;
}
