import { commands, type ExtensionContext, l10n, window, workspace } from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  LanguageClient,
} from "vscode-languageclient/node";

import { saveHelpersOf } from "./helpers";
import { findProgram, whyUnusable } from "./program";

let client: LanguageClient | undefined;
// Restarts wait for one another: two live clients would both register the server's commands.
let restarts = Promise.resolve();

export async function activate(context: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel("torchport", { log: true });

  async function start(): Promise<void> {
    const program = findProgram(context);
    const cause = await whyUnusable(program);
    if (cause !== undefined) {
      void reportUnusable(program.command, cause);
      return;
    }
    client = new LanguageClient(
      "torchport",
      { ...program, args: ["server", "--stdio"] },
      {
        // A diff's old side or a notebook cell is not a whole file that can be edited.
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "python" })),
        initializationOptions: settings,
        outputChannel,
      },
    );
    await client.start();
  }

  function restart(): Promise<void> {
    const log = (error: unknown): void => {
      outputChannel.error(String(error));
    };
    restarts = restarts.then(stop).catch(log).then(start).catch(log);
    return restarts;
  }

  async function port(): Promise<void> {
    const document = window.activeTextEditor?.document;
    if (document?.languageId !== "python") {
      void window.showInformationMessage(l10n.t("Open a Python file to port it."));
      return;
    }
    await restarts;
    if (!client?.isRunning()) {
      await restart();
    }
    await client?.sendRequest(ExecuteCommandRequest.type, {
      command: "torchport.portFile",
      arguments: [client.code2ProtocolConverter.asUri(document.uri)],
    });
  }

  context.subscriptions.push(
    outputChannel,
    // The client library registers the server's own torchport.portFile, which needs a URI.
    commands.registerCommand("torchport.port", port),
    commands.registerCommand("torchport.restart", restart),
    workspace.onDidSaveTextDocument(saveHelpersOf),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("torchport.path")) {
        await restart();
      } else if (change.affectsConfiguration("torchport") && client?.isRunning()) {
        await client.sendNotification(DidChangeConfigurationNotification.type, {
          settings: { torchport: settings() },
        });
      }
    }),
  );
  await restart();
}

export function deactivate(): Promise<void> {
  return restarts.then(stop);
}

function settings(): unknown {
  return workspace.getConfiguration().get("torchport");
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) {
    await stopping.dispose();
  }
}

async function reportUnusable(command: string, cause: string): Promise<void> {
  const message = l10n.t("torchport cannot start {0}: {1}", command, cause);
  if (await window.showErrorMessage(message, l10n.t("Set the Path"))) {
    await commands.executeCommand("workbench.action.openSettings", "torchport.path");
  }
}
