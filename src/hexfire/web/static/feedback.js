// Telling the user how something went.

import { byId } from "./dom.js";
import { Refusal } from "./net.js";

let timer = 0;

/** @param {string} text @param {string} kind */
export function toast(text, kind = "") {
  const box = byId("toast");
  box.className = kind;
  box.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), 3000 + 45 * text.length + (kind === "error" ? 4000 : 0));
  return box;
}

/**
 * Run something for a control, and show any refusal near it. The GM may then override.
 * @param {Element | null} origin
 * @param {() => Promise<unknown>} work
 * @param {() => unknown} [override]
 */
export async function attempt(origin, work, override) {
  if (origin?.getAttribute("aria-busy")) return;
  const near = origin?.closest("form")?.querySelector(".error");
  near?.replaceChildren();
  origin?.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
    const inForm = near?.isConnected && error.kind !== "stale";
    const box = inForm ? near : dialog.open ? errorIn(dialog) : toast(error.message, "error");
    box.textContent = error.message;
    if (override && error.kind === "illegal" && !byId("prompt")?.hasChildNodes() && document.body.dataset.role === "gm") {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Override" });
      button.onclick = () => {
        box.replaceChildren();
        override();
      };
      box.append(button);
    }
  } finally {
    origin?.removeAttribute("aria-busy");
  }
}

/** A toast would lie behind the dialog. @param {HTMLDialogElement} dialog */
function errorIn(dialog) {
  const box = dialog.querySelector(".error") ?? Object.assign(document.createElement("p"), { className: "error", role: "alert" });
  if (!box.isConnected) dialog.firstElementChild?.after(box);
  box.scrollIntoView({ block: "nearest" });
  return box;
}
