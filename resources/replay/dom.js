// The page lays out what gadesk/files/replay/ worked out. There is no algorithm in it.
"use strict";

const byId = (id) => document.getElementById(id);
const whole = JSON.parse(byId("whole").textContent);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const onPhone = () => matchMedia("(max-width: 860px)").matches;

function html(tag, className, ...contents) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...contents);
  return node;
}

function svg(tag, className, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  node.setAttribute("class", className);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

function fill(node, children) {
  node.textContent = "";
  for (const child of children) node.append(child);
  return node;
}

function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
  return node;
}

// Marks what stands for an individual, so that it can be pointed at and lit up.
function standsFor(node, who) {
  // During migration the rows are the next generation's, of which nothing can be told yet.
  if (who && view.stage !== MIGRATE) node.dataset.who = who;
  return node;
}
