// The module's memory: structs and texts in it, and room for the arguments of a call.
/** @import { Api } from "./raw.js" */
import { DeemError, describe } from "./errors.js";

/**
 * @template T Its fields.
 * @typedef {{size: number, at: Record<keyof T, number>, kinds: Record<keyof T, string>}} Struct
 */

/**
 * @template F The function that a pointer of this type points to.
 * @typedef {{signature: string, type?: F}} Callback
 */

const SCRATCH_BYTES = 1 << 14;
const LARGEST_BLOCK = 2 ** 31 - 1;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Heap {
  #api;
  #memory;
  #bytes = new Uint8Array();
  #view = new DataView(new ArrayBuffer(0));
  #scratch;
  #used = 0;
  /** What did not fit the scratch space. @type {number[]} */
  #blocks = [];

  /** @param {Api} api @param {WebAssembly.Memory} memory */
  constructor(api, memory) {
    this.#api = api;
    this.#memory = memory;
    this.#scratch = api.malloc(SCRATCH_BYTES);
  }

  // Any call may grow the memory, which empties its views. So keep neither of these across one.
  get bytes() {
    if (!this.#bytes.length) this.#renew();
    return this.#bytes;
  }

  get view() {
    if (!this.#bytes.length) this.#renew();
    return this.#view;
  }

  #renew() {
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#view = new DataView(this.#memory.buffer);
  }

  mark() {
    return this.#blocks.length * SCRATCH_BYTES + this.#used;
  }

  /** Gives back all that was taken since a mark. @param {number} mark */
  rewind(mark) {
    this.#used = mark % SCRATCH_BYTES;
    while (this.#blocks.length * SCRATCH_BYTES > mark) this.#api.free(this.#blocks.pop() ?? 0);
  }

  /** Zeroed bytes, which last until the next rewind. @param {number} size */
  take(size) {
    let at = this.#scratch + this.#used;
    if (this.#used + size + 8 < SCRATCH_BYTES) {
      this.#used += (size + 7) & ~7;
    } else {
      at = size <= LARGEST_BLOCK ? this.#api.malloc(size) : 0;
      if (!at) throw new DeemError("memory", `there is no memory for ${size} bytes`);
      this.#blocks.push(at);
    }
    this.bytes.fill(0, at, at + size);
    return at;
  }

  /** They are followed by a NUL. @param {Uint8Array} bytes */
  putBytes(bytes) {
    const at = this.take(bytes.length + 1);
    this.bytes.set(bytes, at);
    return at;
  }

  /** @param {unknown} text */
  putText(text) {
    if (typeof text !== "string") throw new TypeError(`expected a string, not ${describe(text)}`);
    if (text.includes("\0")) throw new TypeError("a text cannot hold a NUL");
    return this.putBytes(encoder.encode(text));
  }

  /** @param {readonly number[]} words */
  putWords(words) {
    const at = this.take(4 * words.length);
    words.forEach((word, i) => this.view.setUint32(at + 4 * i, word, true));
    return at;
  }

  /** @param {readonly string[]} texts */
  putTexts(texts) {
    if (!Array.isArray(texts)) throw new TypeError(`expected an array, not ${describe(texts)}`);
    return this.putWords(texts.map((text) => this.putText(text)));
  }

  /** @param {number} at */
  word(at) {
    return this.view.getUint32(at, true);
  }

  /** @param {number} at */
  text(at) {
    const bytes = this.bytes;
    return at && bytes[at] ? decoder.decode(bytes.subarray(at, bytes.indexOf(0, at))) : "";
  }

  /** The text of a function that works as snprintf does. @param {(buffer: number, capacity: number) => number} write */
  printed(write) {
    const capacity = write(0, 0) + 1;
    const buffer = this.take(capacity);
    write(buffer, capacity);
    return this.text(buffer);
  }

  /** @param {number} at @returns {[number, number, number]} */
  vector(at) {
    const view = this.view;
    return [
      view.getFloat32(at, true),
      view.getFloat32(at + 4, true),
      view.getFloat32(at + 8, true),
    ];
  }

  /** @param {number} at @param {any} point */
  setVector(at, point) {
    const parts = point?.length === 3 ? point : [point?.x, point?.y, point?.z];
    for (let i = 0; i < 3; i++) {
      if (typeof parts[i] !== "number") {
        throw new TypeError(`expected [x, y, z] or {x, y, z}, not ${describe(point)}`);
      }
      this.view.setFloat32(at + 4 * i, parts[i], true);
    }
  }

  /** @template T @param {Struct<T>} struct @param {number} at @returns {T} */
  read(struct, at) {
    const fields = /** @type {any} */ ({});
    for (const name in struct.at)
      fields[name] = this.#get(struct.kinds[name], at + struct.at[name]);
    return fields;
  }

  /** A struct with its `size` set, and the fields that are not undefined. @template T @param {Struct<T>} struct @param {Partial<T>} [fields] */
  put(struct, fields = {}, at = this.take(struct.size)) {
    if ("size" in struct.at) this.view.setUint32(at, struct.size, true);
    for (const name in fields) {
      if (fields[name] !== undefined)
        this.#set(struct.kinds[name], at + struct.at[name], fields[name]);
    }
    return at;
  }

  /** @param {string} kind @param {number} at */
  #get(kind, at) {
    if (kind === "u32") return this.word(at);
    if (kind === "text") return this.text(this.word(at));
    if (kind === "u64") return this.view.getBigUint64(at, true);
    if (kind === "i32") return this.view.getInt32(at, true);
    if (kind === "f32") return this.view.getFloat32(at, true);
    if (kind === "f64") return this.view.getFloat64(at, true);
    return kind === "vec3" ? this.vector(at) : at;
  }

  /** @param {string} kind @param {number} at @param {any} value */
  #set(kind, at, value) {
    if (kind === "text") this.#set("u32", at, this.putText(value));
    else if (kind === "vec3") this.setVector(at, value);
    else if (kind === "u64") this.view.setBigUint64(at, value, true);
    else if (kind === "f32") this.view.setFloat32(at, value, true);
    else if (kind === "f64") this.view.setFloat64(at, value, true);
    else this.view.setUint32(at, value, true);
  }
}
