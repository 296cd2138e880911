// The far end of the studio page's message port. The page's protocol.d.ts describes the messages.

/** @typedef {{path: string, query: [string, string][], body?: string}} PortRequest */
/** @typedef {{status: number, body: Uint8Array<ArrayBuffer>}} PortAnswer */
/** @typedef {{file: string, line: number, column: number}} Place */

/**
 * Serves the page in one window, also after it is loaded again. Gives the function that ends this.
 * @param {() => Window | null} page
 * @param {string} origin The page's. Another site that the window goes on to is not served.
 * @param {{answer: (request: PortRequest) => PortAnswer | Promise<PortAnswer>, show?: (place: Place) => void}} host
 *   With `show`, it has an editor.
 */
export function connect(page, origin, { answer, show }) {
  /** @type {MessagePort | undefined} */
  let current;

  /** @param {MessageEvent} greeting */
  function accept({ data, source, origin: from, ports: [port] }) {
    if (data !== "deem studio" || !source || source !== page() || from !== origin || !port) return;
    current?.close();
    current = port;
    port.postMessage({ kind: "host", host: { hasEditor: Boolean(show) } });
    port.onmessage = async ({ data: message }) => {
      if (message.kind === "show") return show?.(message.place);
      const { status, body } = await answer(message);
      port.postMessage({ kind: "answer", id: message.id, status, body }, [body.buffer]);
    };
  }

  addEventListener("message", accept);
  return () => {
    removeEventListener("message", accept);
    current?.postMessage({ kind: "close" });
    current?.close();
  };
}
