// Starts what this page needs.

import "./actions.js";
import "./uploads.js";
import { typing } from "./dom.js";
import { follow } from "./net.js";

// A key presses the button that names it.
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || typing()) return;
  if (document.querySelector("dialog[open]")) return;
  const button = document.querySelector(`[data-hotkey="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!(button instanceof HTMLElement)) return;
  event.preventDefault();
  button.click();
});

let turn = "";
document.addEventListener("panels", (event) => {
  const panels = /** @type {CustomEvent} */ (event).detail;
  const answer = document.querySelector("#prompt [data-focus]");
  const busy = typing() && !document.activeElement?.closest("#attack, #prompt");
  if (panels.prompt && answer instanceof HTMLElement && !busy) answer.focus();

  const now = document.querySelector("[data-acting]")?.getAttribute("data-actor") ?? "";
  if (now && now !== turn && document.body.dataset.role === "player" && !typing()) scrollTo(0, 0);
  if (now !== turn && innerWidth >= 1000) document.querySelector(".order [aria-current]")?.scrollIntoView({ block: "nearest" });
  turn = now;
});

if (document.body.dataset.screen === "table") await import("./map.js");
if (document.body.dataset.screen) follow();
