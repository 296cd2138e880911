// bundle.js makes this module of meadow/ and the projects in defs/.
declare module "examples" {
  const examples: { name: string; about: string; files: Record<string, string> }[];
  export default examples;
}
