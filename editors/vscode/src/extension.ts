import { commands, type ExtensionContext, type Uri, window, workspace } from "vscode";

import { showCategory } from "./categories";
import { Findings } from "./findings";
import { type Group, showFindingsView } from "./findingsView";
import { saveHelpersOf } from "./helpers";
import { PAGE_SCHEME, Pages } from "./pages";
import { portFile, portSelection } from "./portFile";
import { WorkspacePorts } from "./portWorkspace";
import { Preview, PREVIEW_SCHEME } from "./preview";
import { Server } from "./server";
import { showStatusBar } from "./statusBar";
import { Unsaved } from "./unsaved";
import { Verifier } from "./verify";

let active: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("torchport", { log: true });
  const server = new Server(context, log);
  const findings = new Findings(server);
  const pages = new Pages(server);
  const preview = new Preview();
  const unsaved = new Unsaved();
  const ports = new WorkspacePorts(server, preview, unsaved);
  const verifier = new Verifier(context, server);
  active = server;

  // The client library registers the server's commands, so these have other names.
  const handlers = {
    port: () => portFile(server),
    // A title cannot vary, so the palette offers whichever of the two names the target.
    portToMindSpore: () => portFile(server),
    portSelection: () => portSelection(server),
    portAll: (folder?: string) => ports.port(typeof folder === "string" ? folder : undefined),
    preview: () => ports.preview(),
    previewFolder: (folder: Uri) => ports.preview(folder),
    apply: () => ports.apply(),
    save: () => unsaved.save(),
    verify: () => verifier.verify(false),
    verifyAgainst: () => verifier.verify(true),
    choosePython: () => verifier.interpreters.choose(),
    search: () => pages.search(),
    showPage: (api: Group) => pages.show(api.label),
    showCategory,
    showFindings: () => {
      // File watching can be off, or out of handles in a large tree.
      findings.schedule();
      return commands.executeCommand("torchport.findings.focus");
    },
    showLog: () => {
      log.show();
    },
    restart: () => server.restart(),
  };

  context.subscriptions.push(
    log,
    findings,
    preview,
    unsaved,
    verifier,
    showFindingsView(server, findings),
    showStatusBar(server, findings),
    ...Object.entries(handlers).map(([name, handler]) =>
      commands.registerCommand(`torchport.${name}`, handler),
    ),
    workspace.registerTextDocumentContentProvider(PAGE_SCHEME, pages),
    workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, preview),
    server.onDidChange(() => {
      pages.refresh();
    }),
    findings.onDidChange(() => {
      void commands.executeCommand("setContext", "torchport.target", findings.status?.target);
    }),
    workspace.onDidSaveTextDocument(saveHelpersOf),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("torchport.path")) {
        await server.restart();
      } else if (change.affectsConfiguration("torchport")) {
        await server.sendSettings();
      }
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
