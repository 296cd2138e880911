// Projects to and from the user's disk: as loose files, a folder or a zip.
/** @import { Project } from "./project.js" */
import { strToU8, unzipSync, zipSync } from "fflate";
import { download } from "../studio/page/ui/download.js";
import {
  belongs,
  checked,
  isDefinition,
  MOST_BYTES,
  MOST_FILES,
  Refusal,
  tooLarge,
} from "./project.js";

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

/** The letters from 0x80 on, in the code page that Windows zips with. */
const DOS_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒ";

/** Many programs do not mark a name's encoding, and fflate then gives its bytes. @param {string} name */
function unmarked(name) {
  if (/[\u0100-\uffff]/.test(name)) return name;
  const bytes = Uint8Array.from(name, (letter) => letter.charCodeAt(0));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return name.replace(/[\x80-\x9f]/g, (letter) => DOS_LETTERS[letter.charCodeAt(0) - 0x80]);
  }
}

/** @param {string} name Of an entry of a zip. */
function pathInZip(name) {
  return unmarked(name)
    .replaceAll("\\", "/")
    .replace(/^\.?\//, "");
}

/** @param {File} zip @returns {Promise<Entry[]>} */
async function entriesOfZip(zip) {
  if (zip.size > MOST_ZIP_BYTES) throw tooLarge();
  const admit = allowance();
  try {
    const unpacked = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
      filter: ({ name, size, originalSize }) =>
        belongs(pathInZip(name)) && admit(Math.max(size, originalSize)),
    });
    return Object.entries(unpacked).map(([name, bytes]) => [pathInZip(name), bytes]);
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

/** A Mac splits the accents off the letters of a file's name, and typed text does not. @param {Entry[]} entries @param {number} cut */
function filesOf(entries, cut) {
  return Object.fromEntries(
    entries.map((entry) => [entry[0].slice(cut).normalize(), textOf(entry)]),
  );
}

/** Sheets and meshes alone make no project, so they are meant for the open one. @param {Picked[]} picked */
export function areAdditions(picked) {
  return picked.length > 0 && picked.every(({ path }) => belongs(path) && !isDefinition(path));
}

/** Each takes the place of the file of its name, in whichever folder. @param {Project} project @param {Picked[]} picked */
export async function withAdditions({ name, files }, picked) {
  const additions = Object.entries(filesOf(await entriesOfFiles(picked), 0));
  const placed = additions.map(([path, text]) => {
    const namesakes = Object.keys(files).filter((other) => other.endsWith(`/${path}`));
    return [namesakes.length === 1 && !(path in files) ? namesakes[0] : path, text];
  });
  const all = checked({ name, files: { ...files, ...Object.fromEntries(placed) } }).files;
  return { files: all, first: placed[0][0] };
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
    files: filesOf(entries, cut),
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
