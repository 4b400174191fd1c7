// The commands that run a script beside its port, and the diagnostic that comes of them.
import { dirname, resolve } from "node:path";
import {
  commands,
  Diagnostic,
  DiagnosticRelatedInformation,
  Disposable,
  type ExtensionContext,
  l10n,
  languages,
  Location,
  ProgressLocation,
  Uri,
  window,
  workspace,
} from "vscode";

import { Interpreters, locate } from "./interpreter";
import { findProgram } from "./program";
import { STATUS } from "./protocol";
import type { Server } from "./server";
import { type Invocation, type Result, runVerify } from "./verifyProcess";
import { withoutLinks } from "./words";

const FLAGS = {
  against: "--against",
  tolerance: "--tolerance",
  timeLimit: "--time-limit",
  valueLimit: "--value-limit",
};

export class Verifier implements Disposable {
  readonly interpreters: Interpreters;
  private readonly diagnostics = languages.createDiagnosticCollection("torchport verify");
  // A result stays while it is being mended, and goes once the files that it is about are others.
  private readonly saves = workspace.onDidSaveTextDocument(({ uri }) => {
    if (this.diagnostics.get(uri)?.length) {
      this.diagnostics.clear();
    }
  });
  private running: AbortController | undefined;

  constructor(
    private readonly context: ExtensionContext,
    private readonly server: Server,
  ) {
    this.interpreters = new Interpreters(context.workspaceState);
  }

  dispose(): void {
    this.running?.abort();
    Disposable.from(this.diagnostics, this.saves).dispose();
  }

  async verify(asksForPort: boolean): Promise<void> {
    const script = activeScript();
    if (!script) {
      return;
    }
    if (this.running) {
      void window.showInformationMessage(l10n.t("A script is being verified. Cancel that first."));
      return;
    }
    const run = (this.running = new AbortController());
    try {
      const cwd = workspace.getWorkspaceFolder(script)?.uri.fsPath ?? dirname(script.fsPath);
      const command = locate(findProgram(this.context).command);
      const args = command && (await this.argumentsFor(script, asksForPort));
      if (args && (await isAllSaved())) {
        this.diagnostics.clear();
        await this.show(await withProgress(script, { command, args, cwd }, run), script, cwd);
      }
    } catch (error) {
      void (run.signal.aborted
        ? window.showInformationMessage(l10n.t("Verifying was cancelled."))
        : window.showErrorMessage(withoutLinks((error as Error).message)));
    } finally {
      this.running = undefined;
    }
  }

  private async argumentsFor(script: Uri, asksForPort: boolean): Promise<string[] | undefined> {
    const port = asksForPort ? await askForPort(script) : null;
    const pythons = port === undefined ? undefined : await this.interpreters.forRun();
    const client = pythons && (await this.server.ready());
    if (!client) {
      return undefined;
    }
    const { target, style, language } = await client.sendRequest(STATUS, { uri: String(script) });
    const settings = workspace.getConfiguration("torchport.verify", script);
    const flags = Object.entries(FLAGS).flatMap(([key, flag]) => {
      const value = (key === "against" && port?.fsPath) || settings.get<string | number>(key);
      return value ? [`${flag}=${String(value)}`] : [];
    });
    return [
      ...[`--target=${target}`, `--style=${style}`, `--lang=${language}`, ...flags],
      ...pythons.map((python) => `--python=${python}`),
      ...[script.fsPath, "--", ...settings.get<string[]>("arguments", [])],
    ];
  }

  private async show(result: Result, script: Uri, cwd: string): Promise<void> {
    const summary = withoutLinks(`${result.verdict ?? "torchport"}: ${result.message}`);
    if (result.verdict === "aligned") {
      void window.showInformationMessage(summary);
      return;
    }
    if (!result.verdict) {
      void offerAnotherPython(summary);
      return;
    }
    const original = await lineOf(resolve(cwd, result.path ?? script.fsPath), result.line);
    const [port, built] = await Promise.all([
      result.port_path && lineOf(resolve(cwd, result.port_path), result.port_line),
      result.built_path && lineOf(resolve(cwd, result.built_path), result.built_line),
    ]);
    const related = [
      [original, l10n.t("In the original")],
      [port, l10n.t("In the port")],
      [built, l10n.t("Built here")],
    ] as const;
    const message = [result, ...result.remarks].map((each) => each.message).join("\n");
    for (const place of port ? [original, port] : [original]) {
      const diagnostic = new Diagnostic(place.range, message);
      diagnostic.source = this.diagnostics.name;
      diagnostic.code = result.verdict;
      diagnostic.relatedInformation = related.flatMap(([other, title]) =>
        other && other !== place ? [new DiagnosticRelatedInformation(other, title)] : [],
      );
      this.diagnostics.set(place.uri, [diagnostic]);
    }
    void offerToShow(summary, port || original);
  }
}

/** Undefined if there is none that may be run, which the user has then been told. */
function activeScript(): Uri | undefined {
  const document = window.activeTextEditor?.document;
  if (!workspace.isTrusted) {
    const message = l10n.t("Verifying runs the project's code, so the workspace must be trusted.");
    void window.showWarningMessage(message);
  } else if (document?.languageId === "python" && document.uri.scheme === "file") {
    return document.uri;
  } else {
    void window.showInformationMessage(l10n.t("Open a saved Python script to verify it."));
  }
  return undefined;
}

async function askForPort(script: Uri): Promise<Uri | undefined> {
  const title = l10n.t("The finished port of this script");
  return (await window.showOpenDialog({ title, defaultUri: Uri.joinPath(script, "..") }))?.[0];
}

/** The runs read the files on disk. */
async function isAllSaved(): Promise<boolean> {
  const unsaved = workspace.textDocuments.filter(
    ({ isDirty, languageId, uri }) => isDirty && languageId === "python" && uri.scheme === "file",
  );
  const names = unsaved.map(({ uri }) => workspace.asRelativePath(uri)).join(", ");
  const question = withoutLinks(l10n.t("Verifying reads saved files. Unsaved: {0}", names));
  if (names && !(await window.showWarningMessage(question, { modal: true }, l10n.t("Save")))) {
    return false;
  }
  return (await Promise.all(unsaved.map(async (document) => document.save()))).every(Boolean);
}

function withProgress(script: Uri, invocation: Invocation, run: AbortController): Thenable<Result> {
  const title = withoutLinks(l10n.t("Verifying {0}", workspace.asRelativePath(script)));
  const options = { title, location: ProgressLocation.Notification, cancellable: true };
  return window.withProgress(options, (progress, cancellation) => {
    cancellation.onCancellationRequested(() => {
      run.abort();
    });
    return runVerify(invocation, run.signal, (message) => {
      progress.report({ message: withoutLinks(message) });
    });
  });
}

async function lineOf(path: string, number?: number | null): Promise<Location> {
  const document = await workspace.openTextDocument(Uri.file(path));
  const line = document.lineAt(Math.min(number || 1, document.lineCount) - 1);
  const start = line.range.start.translate(0, line.firstNonWhitespaceCharacterIndex);
  return new Location(document.uri, line.range.with(start));
}

async function offerToShow(message: string, { uri, range }: Location): Promise<void> {
  if (await window.showErrorMessage(message, l10n.t("Go to the Line"))) {
    await window.showTextDocument(uri, { selection: range });
  }
}

async function offerAnotherPython(message: string): Promise<void> {
  if (await window.showErrorMessage(message, l10n.t("Choose the Python"))) {
    await commands.executeCommand("torchport.choosePython");
  }
}
