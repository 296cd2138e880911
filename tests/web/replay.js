import { file } from "./harness.js";

/** The hash that the package gives for what the native command ran. @param {typeof import("deem")} deem @param {import("./support.js").Run} run */
export async function replay(deem, { files, scenario, ticks }) {
  const project = Object.fromEntries(files.map((path) => [path, file(path)]));
  const model = await deem.load(project, { allowUnbound: true, log() {} });
  const world = model.createWorld({ scenario, seed: 7 });
  for (let i = 0; i < ticks; i++) world.tick(0.0625);
  const hash = world.hash();
  world.free();
  return hash;
}
