// The attack panel. The server works out every figure; this only asks again when something changes.

import { open } from "./dialog.js";
import { byId, morph, on } from "./dom.js";
import { attempt } from "./feedback.js";
import { read } from "./forms.js";
import { address, Refusal, request } from "./net.js";

const ONE_OFF = ["modifier", "range", "react", ":rolls", ":force", ":override"];
const panel = byId("attack");
let target = "";
let attacker = "";
let asked = 0;
let pause = 0;

const form = () => panel.querySelector("form");
/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement | null} */ (panel.querySelector(`[name="${name}"]`));
/** The one whose turn it is, if this screen may act for them. */
export const acting = () => document.querySelector("[data-acting]")?.getAttribute("data-actor") ?? "";

/** Aim at a combatant or a hex. Out of turn, show who that is. @param {string} name */
export async function pick(name) {
  if (!acting() || name === acting()) return attempt(null, () => open(address("page/character", { name })));
  // The weapon and the way of firing carry over to the next target, and nothing else does.
  if (name !== target) {
    for (const box of panel.querySelectorAll("details [name]")) set(/** @type {HTMLInputElement} */ (box), "");
    for (const each of ONE_OFF) set(control(each), "");
  }
  [target, attacker] = [name, acting()];
  await refresh();
  panel.querySelector("button.primary")?.scrollIntoView({ block: "nearest" });
  if (innerWidth < 1000) panel.scrollIntoView({ block: "start" });
}

/** With a blast weapon chosen, the attack can be moved to a bare hex. */
export const blasting = () => Boolean(panel.querySelector("[data-overlay] .ring"));

function drop() {
  target = "";
  asked++;
  panel.replaceChildren();
  show();
}

function show() {
  panel.hidden = !target;
  const drawn = panel.querySelector("[data-overlay]")?.cloneNode(true).childNodes ?? [];
  byId("overlay").replaceChildren(...drawn);
  mark();
}

function mark() {
  for (const button of document.querySelectorAll("[data-target]")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("data-target") === target));
  }
}

/** @param {Record<string, any>} more */
export async function refresh(more = {}) {
  target = more.target ?? target;
  const held = form();
  const { fields, force, override } = held ? read(held) : { fields: {}, force: false, override: false };
  const compare = Boolean(panel.querySelector("[data-compare][open]"));
  const mine = ++asked;
  try {
    const html = await (await request("page/attack", { fields: { ...fields, target }, force, override, compare })).text();
    if (mine !== asked) return;
    morph(panel, html);
    show();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine === asked && error.kind !== "offline") drop();
  }
}

/** @param {Record<string, any>} values */
function fill(values) {
  for (const [name, value] of Object.entries(values)) set(control(name), value);
  refresh();
}

/** @param {HTMLInputElement | null} box @param {any} value */
function set(box, value) {
  const text = String(value ?? "");
  if (box instanceof HTMLSelectElement && ![...box.options].some((option) => option.value === text)) box.add(new Option(text, text));
  if (box?.type === "checkbox") box.checked = Boolean(value);
  else if (box) box.value = text;
}

on("click", "[data-target]", (button) => pick(button.dataset.target));
on("click", "[data-drop-target]", drop);
on("click", "[data-aim]", (part) => fill({ aim: part.dataset.aim }));
on("keydown", "[data-aim]", (part, event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  fill({ aim: part.dataset.aim });
});
on("click", "[data-choose]", (button) => {
  fill(JSON.parse(button.dataset.choose));
  panel.querySelector("header")?.scrollIntoView({ block: "nearest" });
});
on("toggle", "[data-compare]", (details) => details.open && refresh());
on("input", "#attack", (_, event) => {
  if (event.target.name === "weapon") for (const box of panel.querySelectorAll(".row select:not([name=weapon]), [name=aim]")) set(/** @type {HTMLInputElement} */ (box), "");
  clearTimeout(pause);
  pause = setTimeout(refresh, 120);
});
on("done", "#attack form[data-verb]", (held, event) => {
  if (event.target !== held) return;
  for (const name of ONE_OFF) set(control(name), "");
  if (!event.detail.waiting) refresh();
});
addEventListener("keydown", (event) => event.key === "Escape" && !document.querySelector("dialog[open]") && drop());

document.addEventListener("panels", () => {
  if (!target) return;
  const fallen = [...document.querySelectorAll(".order .gone")].some((row) => row.getAttribute("data-key") === target);
  if (acting() !== attacker || fallen) drop();
  else if (!byId("prompt").hasChildNodes()) refresh();
  mark();
});
