// How requests travel: by HTTP to the server that sent the page, or through a message port to the
// window that opened or framed it. protocol.d.ts describes both.
/** @import * as P from "../protocol.js" */

/** @type {Window | null} */
const owner = parent === window ? opener : parent;
export const usesPort = document.documentElement.dataset.transport === "port";
const { port1: port, port2: farEnd } = new MessageChannel();

/** What the window at the far end has said of itself. @type {P.Host} */
export const host = { hasEditor: false };

/** @type {Map<number, {resolve: (response: Response) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let lastId = 0;
let isClosed = false;

function close() {
  isClosed = true;
  for (const { reject } of waiting.values()) reject(new Error("the port is closed"));
  waiting.clear();
}

/** @param {MessageEvent<P.ToPage>} event */
function receive({ data }) {
  if (data.kind === "host") Object.assign(host, data.host);
  if (data.kind === "close") close();
  if (data.kind !== "answer") return;
  waiting.get(data.id)?.resolve(new Response(data.body, { status: data.status }));
  waiting.delete(data.id);
}

if (usesPort) {
  port.onmessage = receive;
  if (owner) owner.postMessage("deem studio", "*", [farEnd]);
  else close();
}

/** @param {P.FromPage} message */
function post(message) {
  port.postMessage(message);
}

/**
 * Rejects if there is no answer.
 * @param {string} route Such as "frame".
 * @param {URLSearchParams} query
 * @param {string} [body] The JSON of a POST.
 * @returns {Promise<Response>}
 */
export function send(route, query, body) {
  const path = `/api/${route}`;
  if (!usesPort) {
    const headers = { "Content-Type": "application/json" };
    const init = body === undefined ? {} : { method: "POST", headers, body };
    return fetch(query.size ? `${path}?${query}` : path, { cache: "no-store", ...init });
  }
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    if (isClosed) close();
    else post({ kind: "request", id: lastId, path, query: [...query], body });
  });
}

/** Has the host's editor go there. @param {P.Place} place */
export function showPlace({ file, line, column }) {
  post({ kind: "show", place: { file, line, column } });
}
