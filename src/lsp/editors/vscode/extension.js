// Starts `deem lsp`, which tells definitions from other YAML and JSON by itself.
const { execFile } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @typedef {{ command: string, args: string[], options: { cwd?: string } }} Server */

const TRIAL_MILLISECONDS = 30_000;

const documentSelector = [
  ...["yaml", "json", "jsonc"].map((language) => ({ scheme: "file", language })),
  { scheme: "file", pattern: "**/*.{csv,tsv}" },
];

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Server} */
function configuredServer() {
  const settings = vscode.workspace.getConfiguration("deem");
  const plugins = [settings.get("plugins") ?? []].flat();
  return {
    command: String(settings.get("path") || "deem"),
    args: ["lsp", ...plugins.flatMap((path) => ["--plugin", String(path)])],
    options: { cwd: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath },
  };
}

/**
 * Runs the server with no input, as the client would only say that it crashed five times.
 * @param {Server} server
 * @returns {Promise<string | undefined>} Why it cannot serve.
 */
function findFault({ command, args, options }) {
  return new Promise((resolve) => {
    const trial = { ...options, timeout: TRIAL_MILLISECONDS };
    execFile(command, args, trial, (error, _, complaint) => {
      if (!error) resolve(undefined);
      else if (error.code === "ENOENT")
        resolve(`The command "${command}" was not found. Install deem, or set deem.path to it.`);
      else resolve(`"${command} lsp" did not start: ${complaint.trim() || error.message}`);
    }).stdin?.end();
  });
}

/** @param {string} fault */
async function report(fault) {
  // A notification would make a link of `[text](target)`, and a path may hold anything.
  if (!(await vscode.window.showErrorMessage(fault.replaceAll("](", "] ("), "Open Settings")))
    return;
  // Under WSL or SSH, the user's own settings do not show `deem.path`.
  const open = vscode.env.remoteName ? "openRemoteSettings" : "openSettings";
  await vscode.commands.executeCommand(`workbench.action.${open}`, { query: "@ext:deem.deem" });
}

async function stop() {
  const old = client;
  client = undefined;
  // One that has crashed refuses to be stopped.
  await old?.dispose().catch(() => {});
}

/** @param {vscode.OutputChannel} outputChannel */
async function start(outputChannel) {
  const server = configuredServer();
  const fault = await findFault(server).catch(String);
  if (fault) return void report(fault);
  client = new LanguageClient("deem", "deem", server, { documentSelector, outputChannel });
  // The client shows its own failures.
  await client.start().catch(() => {});
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  const output = vscode.window.createOutputChannel("deem");
  let latest = Promise.resolve();
  const restart = () => (latest = latest.then(stop).then(() => start(output)));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("deem.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("deem")) restart();
    }),
  );
  return restart();
};

exports.deactivate = stop;
