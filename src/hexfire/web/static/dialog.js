// The one dialog, which the server fills.

import { byId, morph, on } from "./dom.js";
import { attempt } from "./feedback.js";
import { read } from "./forms.js";
import { address, request } from "./net.js";

const POLL_MS = 400;
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
let source = "";
let polling = 0;

/** @param {string} path */
export async function open(path) {
  const html = await (await request(path)).text();
  source = path;
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  const first = dialog.querySelector("[data-filter], input[required]:placeholder-shown, input[required][value=''], select:invalid");
  if (first instanceof HTMLElement && matchMedia("(pointer: fine)").matches) first.focus();
  await poll();
}

export const close = () => dialog.close();

/** After a change: a dialog that shows live things is drawn again, and any other is done with. */
export async function settle() {
  if (!dialog.open) return;
  if (dialog.querySelector("[data-poll]")) await poll();
  else if (dialog.querySelector("[data-live]")) morph(dialog, await (await request(source)).text());
  else close();
}

async function poll() {
  clearTimeout(polling);
  const box = dialog.querySelector("[data-poll]");
  if (!dialog.open || !(box instanceof HTMLElement)) return;
  morph(box, await (await request(box.dataset.poll ?? "")).text());
  if (box.querySelector("[data-running]")) polling = setTimeout(() => attempt(null, poll), POLL_MS);
}

on("click", "[data-open]", (button) => attempt(button, () => open(button.dataset.open)));
on("click", "[data-close]", (button) => {
  close();
  if ("reloadAfter" in button.dataset && !document.body.dataset.screen) location.reload();
});

// Part of a form depends on this choice: ask for the form again, with what is filled in so far.
on("change", "dialog [data-redraws]", (select) => attempt(select, async () => {
  const { fields } = read(select.form);
  const simple = Object.entries(fields).filter(([, value]) => typeof value !== "object");
  const kept = simple.filter(([key]) => select.name !== "who" || !["weapon", "donor", "thing"].includes(key));
  await open(address("page/form", { ...Object.fromEntries(kept), verb: select.form.dataset.verb }));
  byId(select.id)?.focus();
}));

on("submit", "form[data-ask]", (form, event) => {
  event.preventDefault();
  attempt(form, async () => morph(dialog, await (await request(address(form.dataset.ask, read(form).fields))).text()));
});

const entries = () => /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll(".menu button")]);

on("input", "[data-filter]", (box) => {
  for (const entry of entries()) entry.hidden = !entry.textContent?.toLowerCase().includes(box.value.toLowerCase());
});
on("keydown", "[data-filter]", (box, event) => {
  if (event.key !== "Enter") return;
  const shown = entries().filter((entry) => !entry.hidden);
  const named = shown.find((entry) => entry.textContent?.toLowerCase().startsWith(box.value.toLowerCase()));
  (named ?? shown[0])?.click();
});
