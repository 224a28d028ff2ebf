// The link to the server: requests, commands, and the stream that keeps this screen up to date.

import { byId, morph } from "./dom.js";

const SILENCE_MS = 10_000; // the server beats every four seconds
const RETRY_MS = 1_000;
const TRIES = 20;
const base = new URL(document.body.dataset.base ?? "/", location.href);

let version = "";
/** @type {EventSource | undefined} */
let stream;
let heard = Date.now();

export class Refusal extends Error {
  /** @param {string} message @param {string} kind */
  constructor(message, kind) {
    super(message);
    this.kind = kind;
  }
}

/** An address under this screen's link, about its fight. @param {string} path @param {Record<string, any>} query */
export function address(path, query = {}) {
  const url = new URL(path, base);
  for (const [key, value] of [...base.searchParams, ...Object.entries(query)]) url.searchParams.set(key, value);
  return url.href;
}

/** A GET, or with a body a POST. @param {string} url @param {object | File} [body] */
export async function request(url, body) {
  /** @type {Response} */
  let response;
  try {
    const sent = body instanceof File ? body : JSON.stringify(body);
    const signal = AbortSignal.timeout?.(body instanceof File ? 120_000 : 25_000);
    response = await fetch(address(url), body ? { method: "POST", body: sent, signal } : { signal });
  } catch {
    throw new Refusal("The table cannot be reached.", "offline");
  }
  if (response.ok) return response;
  const { error, kind } = await response.json().catch(() => ({ error: "The server could not do that." }));
  throw new Refusal(error, kind);
}

/** @typedef {{verb: string, fields?: object, rolls?: object, force?: boolean, override?: boolean}} Command */

/**
 * Give a command against the view on this screen. Its id makes it safe to send again.
 * @param {Command} command
 * @returns {Promise<any>}
 */
export async function send(command) {
  // crypto.randomUUID does not exist over plain HTTP.
  const body = { ...command, version, id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  for (let tries = 1; ; tries++) {
    try {
      const done = await (await request("api/commands", body)).json();
      if (version === body.version) version = done.version;
      return { ...done, unchanged: done.version === body.version };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.kind === "stale") connect();
      if (error.kind !== "offline" || tries === TRIES) throw error;
      byId("offline").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function connect() {
  stream?.close();
  heard = Date.now();
  stream = new EventSource(address("page/events", { screen: document.body.dataset.screen }));
  /** @param {string} name @param {(data: string) => void} listener */
  const hear = (name, listener) => stream?.addEventListener(name, (event) => {
    heard = Date.now();
    byId("offline").hidden = true;
    listener(event.data);
  });
  hear("beat", () => {});
  hear("again", connect);
  hear("empty", () => showFight(false));
  hear("panels", (data) => {
    const news = JSON.parse(data);
    version = news.version;
    showFight(true);
    for (const [id, html] of Object.entries(news.panels)) morph(byId(id), html);
    document.dispatchEvent(new CustomEvent("panels", { detail: news.panels }));
  });
  stream.onerror = () => {
    stream?.close();
    byId("offline").hidden = false;
    heard = Date.now() - SILENCE_MS;
    // A stream cannot say why it failed. If the link was withdrawn, the page itself does.
    request("api/log?last=1").catch((error) => error.kind === "forbidden" && location.reload());
  };
}

/** @param {boolean} shown */
function showFight(shown) {
  if (!byId("empty")) return;
  byId("empty").hidden = shown;
  /** @type {HTMLElement} */ (document.querySelector("main")).hidden = !shown;
}

export function follow() {
  connect();
  // A sleeping phone's stream dies without an error, so silence counts as one.
  setInterval(() => {
    if (Date.now() - heard < SILENCE_MS) return;
    byId("offline").hidden = false;
    connect();
  }, RETRY_MS);
  addEventListener("online", connect);
  addEventListener("offline", () => {
    stream?.close();
    byId("offline").hidden = false;
    heard = 0;
  });
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}
