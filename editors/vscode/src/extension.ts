import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
let lastRestart: Promise<void> = Promise.resolve();

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("cutidy");
  // One at a time, or two quick changes of a setting would leave two servers.
  const restart = (): Promise<void> => (lastRestart = lastRestart.then(stop).then(() => start(output)));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("cutidy.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("cutidy")) void restart();
    }),
  );
  await restart();
}

export function deactivate(): Promise<void> {
  return lastRestart.then(stop);
}

async function start(outputChannel: vscode.OutputChannel): Promise<void> {
  const settings = vscode.workspace.getConfiguration("cutidy");
  const command = settings.get<string>("path") || "cutidy";
  const args = ["lsp", ...settings.get<string[]>("arguments", [])];
  const documentSelector = ["cuda-cpp", "cuda", "cpp", "c"].map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("cutidy", { command, args }, { documentSelector, outputChannel });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(
      `Could not run '${command} lsp'. Check the settings cutidy.path and cutidy.arguments.`,
    );
  }
}

async function stop(): Promise<void> {
  // It refuses to stop a server that never started or has died, which is as good.
  await client?.dispose().catch(() => undefined);
  client = undefined;
}
