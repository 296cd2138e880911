// The rules of the game. The sheep and the wolf are deem's, and the player is the dog.
/** @import { Entity, Model, World } from "deem/studio" */
/** @import { Animal, Point } from "./view.js" */
import { FIELD } from "./view.js";

const FOLD_RADIUS = 3.2;
const DOG_SPEED = 9;
const BARK = { reach: 8, seconds: 0.5 };
const SAYING_SECONDS = 0.8;

/** @param {Entity} a @param {Entity} b */
function distance(a, b) {
  const [from, to] = [a.position, b.position];
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** @param {World} world @param {string} name */
function named(world, name) {
  const entity = world.find(name);
  if (!entity) throw new Error(`the definitions have no entity \`${name}\``);
  return entity;
}

/** What the definitions may call. @type {import("deem/studio").LoadOptions} */
export const HOOKS = {
  methods: {
    is_in_fold: ({ world, agent }) => distance(agent, named(world, "fold")) < FOLD_RADIUS - 0.4,
  },
  handlers: {
    // A generator goes by the world's time, so it stands still while the studio pauses the game.
    *say(call, words) {
      call.agent.data = { words };
      try {
        while (call.elapsed < SAYING_SECONDS) yield;
      } finally {
        call.agent.data = undefined;
      }
    },
  },
};

export class Game {
  penned = 0;
  taken = 0;
  /** Where the player wants the dog. @type {Point | null} */
  aim = null;
  #barkedAt = -Infinity;

  /** @param {Model} model */
  constructor(model) {
    this.world = model.createWorld({ scenario: "evening" });
    this.dog = named(this.world, "dog");
    this.wolf = named(this.world, "wolf");
    this.world.on("emit", ({ name }) => {
      if (name === "penned") this.penned++;
      if (name === "taken") this.taken++;
    });
  }

  get #isBarking() {
    return this.world.time < this.#barkedAt + BARK.seconds;
  }

  bark() {
    if (this.#isBarking) return;
    this.#barkedAt = this.world.time;
    for (const animal of [this.wolf, ...this.world.entities("loose")]) {
      if (distance(animal, this.dog) < BARK.reach) animal.sense("hearing", this.dog);
    }
  }

  /** @param {number} dt */
  #moveDog(dt) {
    const [x, y] = this.dog.position;
    const right = Math.min(Math.max(this.aim?.x ?? x, 0.5), FIELD.width - 0.5) - x;
    const up = Math.min(Math.max(this.aim?.y ?? y, 0.5), FIELD.height - 0.5) - y;
    const length = Math.hypot(right, up);
    if (length < 0.1) return;
    const share = Math.min((DOG_SPEED * dt) / length, 1);
    this.dog.position = [x + right * share, y + up * share, 0];
    this.dog.set("forward", [right / length, up / length, 0]);
  }

  /** @param {number} dt */
  advance(dt) {
    this.#moveDog(dt);
    this.world.tick(dt);
  }

  get score() {
    const loose = this.world.entities("loose").length;
    const middle = loose > 0 ? `${loose} loose` : this.taken > 0 ? "none left out" : "well done!";
    return `${this.penned} in the fold · ${middle} · ${this.taken} taken`;
  }

  get fold() {
    const [x, y] = named(this.world, "fold").position;
    return { x, y, radius: FOLD_RADIUS };
  }

  /** @returns {Animal[]} */
  get animals() {
    const { world, dog, wolf } = this;
    const all = [...world.entities("sheep"), wolf, dog];
    const [positions, forwards] = [world.read("position", all), world.read("forward", all)];
    return all.map((entity, i) => ({
      kind: entity === dog ? "dog" : entity === wolf ? "wolf" : "sheep",
      x: positions[3 * i],
      y: positions[3 * i + 1],
      heading: Math.atan2(forwards[3 * i + 1], forwards[3 * i]),
      words: entity === dog && this.#isBarking ? "woof!" : entity.data?.words,
      isGrazing: entity !== dog && entity.activity?.action === "graze",
    }));
  }
}
