// What the user can do to projects and their files.
/** @import { Picked } from "./disk.js" */
/** @import { Project } from "./project.js" */
import { ask, tell } from "./dialogs.js";
import { areAdditions, projectOf, withAdditions } from "./disk.js";
import { isLink, linkTo, projectInLink } from "./link.js";
import { faultOfPath, isDefinition, MOST_FILES, Refusal, tooLarge } from "./project.js";
import * as shelf from "./shelf.js";
import { session } from "./state.js";

const BLANK = `# Ctrl+Space shows what can be written at the cursor.
variables:
  hunger: {type: float, min: 0, max: 100, rate: 10}

actions:
  eat:
    considerations:
      - input: hunger
        bookends: [0, 100]
        curve: quadratic
    effects: [hunger = 0]
    do:
      - wait: 3
  roam:
    priority: 0.25
    do:
      - wander: 10

agents:
  cat:
    actions: [eat, roam]
`;

/** @param {unknown} error */
function reasonOf(error) {
  return error instanceof Refusal ? error.message : `The browser says: ${error}`;
}

/** What is open stays if this fails. @param {string} failure @param {() => Promise<void>} work */
async function attempt(failure, work) {
  try {
    await work();
    return true;
  } catch (error) {
    tell(failure, reasonOf(error));
    return false;
  }
}

/** @param {Project} project */
function take(project) {
  session.open({ name: shelf.add(project) });
}

/** Whether the address held a project, which is now open. */
export async function openLink() {
  const { hash, pathname, search } = location;
  if (!isLink(hash)) return false;
  // Or else a reload would leave the edited project for the link's.
  history.replaceState(null, "", pathname + search);
  return attempt("This link cannot be opened", () => projectInLink(hash).then(take));
}

/** @param {Promise<Picked[]> | Picked[]} coming */
export function openFiles(coming) {
  return attempt("This cannot be opened", async () => {
    const picked = await coming;
    if (!areAdditions(picked)) return take(await projectOf(picked));
    const { files, first } = await withAdditions(session.project, picked);
    session.editor.become(files);
    session.editor.show(first);
  });
}

export async function newProject() {
  const name = await ask({ title: "A new project", verb: "Create", field: "Name", value: "cat" });
  if (name !== null) take({ name, files: { "agents.yaml": BLANK } });
}

export async function discardProject() {
  const { name } = session;
  const question = shelf.exampleNamed(name)
    ? { title: `Reset ${name}?`, text: "Your changes to this example are lost.", verb: "Reset" }
    : { title: `Delete ${name}?`, text: "This browser forgets all of its files.", verb: "Delete" };
  if ((await ask(question)) === null) return;
  shelf.forget(name);
  session.open({ name });
}

export async function share() {
  try {
    const link = await linkTo(session.project);
    const text =
      "The link holds the whole project as it is now. Nothing is uploaded, and later edits need a new link.";
    const dialog = { title: "Share this project", text, field: "Link", value: link };
    if ((await ask({ ...dialog, verb: "Copy", isFixed: true })) === null) return;
    await navigator.clipboard.writeText(link);
  } catch (error) {
    const uncopied = "The browser did not allow copying. Share again, and press Ctrl+C.";
    tell("This project was not shared", error instanceof Refusal ? error.message : uncopied);
  }
}

/** @param {string} title @param {string} verb @param {string} value @param {string[]} others */
function askPath(title, verb, value, others) {
  return ask({ title, verb, value, field: "Name", faultOf: (path) => faultOfPath(path, others) });
}

export async function addFile() {
  const { editor } = session;
  const paths = Object.keys(editor.files);
  if (paths.length >= MOST_FILES) return tell("No file was added", tooLarge().message);
  const path = await askPath("A new file", "Add", "new.yaml", paths);
  if (path === null) return;
  editor.become({ ...editor.files, [path]: /\.json$/i.test(path) ? "{}\n" : "" });
  editor.goTo(path, { line: 0, character: 0 });
}

/** Without the one on show. */
function otherFiles() {
  const { files, path } = session.editor;
  return Object.fromEntries(Object.entries(files).filter(([other]) => other !== path));
}

export async function renameFile() {
  const { editor } = session;
  const path = await askPath("Rename this file", "Rename", editor.path, Object.keys(otherFiles()));
  if (path === null) return;
  editor.become({ ...otherFiles(), [path]: editor.files[editor.path] });
  editor.show(path);
}

/** A project keeps at least one file of definitions. */
export function canDeleteFile() {
  return Object.keys(otherFiles()).some(isDefinition);
}

export async function deleteFile() {
  const title = `Delete ${session.editor.path}?`;
  if ((await ask({ title, text: "This cannot be undone.", verb: "Delete" })) !== null)
    session.editor.become(otherFiles());
}
