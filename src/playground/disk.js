// Projects to and from the user's disk: as loose files, a folder or a zip.
/** @import { Project } from "./project.js" */
import { strToU8, unzipSync, zipSync } from "fflate";
import { download } from "../studio/page/ui/download.js";
import { belongs, checked, MOST_BYTES, MOST_FILES, Refusal, tooLarge } from "./project.js";

/** @typedef {{path: string, file: File}} Picked */
/** @typedef {[path: string, bytes: Uint8Array]} Entry */

/** A zip may hold a game's art too, which is left packed. */
const MOST_ZIP_BYTES = 64 << 20;
/** Of a folder that is dropped. */
const MOST_ENTRIES_SEEN = 20_000;

/** @param {Project} project */
export function downloadZip({ name, files }) {
  const entries = Object.entries(files).map(([path, text]) => [`${name}/${path}`, strToU8(text)]);
  const zip = /** @type {Uint8Array<ArrayBuffer>} */ (zipSync(Object.fromEntries(entries)));
  download(`${name}.zip`, new Blob([zip]));
}

/** In the encodings that deem reads. @param {Entry} entry */
function textOf([path, bytes]) {
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  const encoding = isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding === "utf-8") return new TextDecoder("windows-1252").decode(bytes);
    throw new Refusal(`The file “${path}” is not text.`);
  }
}

/** Gives a function that counts a file, and throws past the limits. */
function allowance() {
  let [bytes, files] = [0, 0];
  return (/** @type {number} */ size) => {
    if ((bytes += size) > MOST_BYTES || ++files > MOST_FILES) throw tooLarge();
    return true;
  };
}

/** @param {File} zip @returns {Promise<Entry[]>} */
async function entriesOfZip(zip) {
  if (zip.size > MOST_ZIP_BYTES) throw tooLarge();
  const admit = allowance();
  try {
    const unpacked = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
      filter: ({ name, size, originalSize }) =>
        belongs(name.replaceAll("\\", "/")) && admit(Math.max(size, originalSize)),
    });
    return Object.entries(unpacked).map(([name, bytes]) => [name.replaceAll("\\", "/"), bytes]);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`“${zip.name}” is not a whole zip file.`);
  }
}

/** @param {Picked[]} picked @returns {Promise<Entry[]>} */
function entriesOfFiles(picked) {
  const admit = allowance();
  const wanted = picked.filter(({ path, file }) => belongs(path) && admit(file.size));
  return Promise.all(
    wanted.map(async ({ path, file }) => [path, new Uint8Array(await file.arrayBuffer())]),
  );
}

/** Throws a Refusal if they make no project. @param {Picked[]} picked */
export async function projectOf(picked) {
  const isZip = picked.length === 1 && /\.zip$/i.test(picked[0].path);
  const entries = await (isZip ? entriesOfZip(picked[0].file) : entriesOfFiles(picked));
  const [folder] = entries.at(0)?.[0].split("/") ?? [];
  const isInFolder = entries.length > 0 && entries.every(([path]) => path.startsWith(`${folder}/`));
  const cut = isInFolder ? folder.length + 1 : 0;
  return checked({
    name: isInFolder ? folder : picked.length === 1 ? picked[0].path.replace(/\.\w+$/, "") : "",
    files: Object.fromEntries(entries.map((entry) => [entry[0].slice(cut), textOf(entry)])),
  });
}

/** @param {FileSystemDirectoryEntry} folder */
async function* entriesIn(folder) {
  const reader = folder.createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return;
    yield* some;
  }
}

/** The files of a drop, with those in its folders. @param {DataTransfer} drop @returns {Promise<Picked[]>} */
export async function droppedFiles(drop) {
  const entries = [...drop.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return pickedOf(drop.files);
  const picked = [];
  for (const entry of entries) {
    if (entries.length > MOST_ENTRIES_SEEN) throw tooLarge();
    const path = entry.fullPath.slice(1);
    if (entry.isDirectory && !entry.name.startsWith(".")) {
      for await (const inner of entriesIn(/** @type {FileSystemDirectoryEntry} */ (entry)))
        entries.push(inner);
    } else if (belongs(path)) {
      const source = /** @type {FileSystemFileEntry} */ (entry);
      picked.push({ path, file: await new Promise((got, failed) => source.file(got, failed)) });
    }
  }
  return picked;
}

/** @param {FileList} files @returns {Picked[]} */
export function pickedOf(files) {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}
