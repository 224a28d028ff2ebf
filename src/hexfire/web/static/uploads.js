// Files that the GM brings. Each is sent as the whole body of a request.

import { post } from "./actions.js";
import { byId, on } from "./dom.js";
import { attempt } from "./feedback.js";
import { read } from "./forms.js";
import { address, request } from "./net.js";

on("change", "[data-upload]", (input) => attempt(input, async () => {
  const [file] = input.files;
  if (!file) return;
  const picture = await createImageBitmap(file).catch(() => null);
  const size = picture ? { width: picture.width, height: picture.height } : {};
  try {
    await post(address(input.dataset.upload, { filename: file.name, ...size }), file);
  } finally {
    input.value = "";
  }
}));

/** @param {HTMLFormElement} form @param {boolean} commit */
function review(form, commit) {
  const file = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]")).files?.[0];
  if (!file) return;
  const query = { ...read(form).fields, filename: file.name, commit: commit ? "yes" : "" };
  byId("review").replaceChildren();
  attempt(form.querySelector("#review"), async () => {
    byId("review").innerHTML = await (await request(address("page/import", query), file)).text();
    if (form.querySelector(".refused")) form.querySelector("details")?.setAttribute("open", "");
    byId("review").firstElementChild?.scrollIntoView({ block: "nearest" });
  });
}

on("change", "form[data-import]", (form) => review(form, false));
on("submit", "form[data-import]", (form, event) => {
  event.preventDefault();
  review(form, document.activeElement?.tagName !== "INPUT" && event.submitter?.name === "commit");
});
