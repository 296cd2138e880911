// A project in an address. It stands after the #, which browsers send to no server.
/** @import { Project } from "./project.js" */
import { checked, MOST_BYTES, Refusal, tooLarge } from "./project.js";

const LEAD = "#project=";
/** Every browser takes this much, though a chat program may not. */
const LONGEST_LINK = 100_000;
/** JSON's escapes make a project longer. */
const MOST_JSON_BYTES = 2 * MOST_BYTES;

/** @param {Project} project */
export async function linkTo(project) {
  const packed = new Blob([JSON.stringify(checked(project))])
    .stream()
    .pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const hash = LEAD + letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (hash.length > LONGEST_LINK)
    throw new Refusal("It is too large for a link. Download it, and send the file.");
  return new URL(hash, location.href).href;
}

/** Stops at the limit, as a short link can unpack to a great deal. @param {Uint8Array<ArrayBuffer>} bytes */
async function unpacked(bytes) {
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const chunks = [];
  for (let length = 0; length <= MOST_JSON_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return JSON.parse(await new Blob(chunks).text());
    chunks.push(value);
    length += value.length;
  }
  await reader.cancel();
  throw tooLarge();
}

/** @param {string} hash */
export function isLink(hash) {
  return hash.startsWith(LEAD);
}

/** Throws a Refusal for a broken or huge one. @param {string} hash */
export async function projectInLink(hash) {
  if (hash.length > LONGEST_LINK) throw new Refusal("It is longer than any that is made here.");
  try {
    // A link that stood in a sentence often brings its last stop or bracket along.
    const letters = hash
      .slice(LEAD.length)
      .replace(/[.,;:!?)\]]{1,4}$/, "")
      .replaceAll("-", "+")
      .replaceAll("_", "/");
    return checked(await unpacked(Uint8Array.from(atob(letters), (byte) => byte.charCodeAt(0))));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("It is damaged or cut short. Ask for it again, or for the project's files.");
  }
}
