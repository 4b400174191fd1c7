// The workspace's findings, kept current for the side view and the status bar.
import {
  Disposable,
  EventEmitter,
  l10n,
  languages,
  type Range,
  type TextDocument,
  Uri,
  window,
  workspace,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { type FileFindings, FINDINGS, type FixClass, type Status, STATUS } from "./protocol";
import { CELL_SCHEME, PYTHON, type Server } from "./server";

export interface Finding {
  uri: Uri;
  range: Range;
  code: string;
  category: string;
  api: string | undefined;
  fix: FixClass;
  message: string;
}

/** What needs a person comes first. */
export function byFixClass(all: Finding[]): { fix: FixClass; title: string; members: Finding[] }[] {
  const titles: [FixClass, string][] = [
    ["none", l10n.t("To port by hand")],
    ["review", l10n.t("To review")],
    ["safe", l10n.t("Safe to rewrite")],
  ];
  return titles.map(([fix, title]) => ({ fix, title, members: all.filter((f) => f.fix === fix) }));
}

// Typing, and a port of many files, come as bursts of changes.
const PAUSE_MS = 250;

export class Findings implements Disposable {
  private byFile = new Map<string, Finding[]>();
  private stale: Set<TextDocument> | "all" = "all";
  private timer: NodeJS.Timeout | undefined;
  private refreshes = Promise.resolve();
  private readonly subscriptions: Disposable;
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** Undefined until the server has answered, and while there is none. */
  status: Status | undefined;

  constructor(private readonly server: Server) {
    const onPython = (act: (document: TextDocument) => void) => (document: TextDocument) => {
      if (languages.match(PYTHON, document)) {
        act(document);
      }
    };
    const refreshAll = (): void => {
      this.schedule();
    };
    const refreshOne = onPython((document) => {
      // A cell's imports bear on the cells after it.
      this.schedule(document.uri.scheme === CELL_SCHEME ? undefined : document);
    });
    this.subscriptions = Disposable.from(
      server.onDidChange(refreshAll),
      workspace.onDidOpenTextDocument(refreshOne),
      workspace.onDidChangeTextDocument(({ document }) => {
        refreshOne(document);
      }),
      // An open file's findings also change with torchport.json and the rule files.
      languages.onDidChangeDiagnostics(({ uris }) => {
        const names = new Set(uris.map(String));
        workspace.textDocuments.filter(({ uri }) => names.has(String(uri))).forEach(refreshOne);
      }),
      // Another folder may have another target.
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor) {
          refreshOne(editor.document);
        }
      }),
      workspace.onDidCloseTextDocument(onPython(refreshAll)),
      workspace.onDidChangeNotebookDocument(({ contentChanges }) => {
        if (contentChanges.length > 0) {
          refreshAll();
        }
      }),
    );
  }

  get all(): Finding[] {
    return [...this.byFile.values()].flat();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  /** Asks again soon, for one document or for the workspace. */
  schedule(document?: TextDocument): void {
    this.stale = document && this.stale !== "all" ? this.stale.add(document) : "all";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.refreshes = this.refreshes
        .then(() => this.refresh())
        .catch((error: unknown) => {
          this.server.log.error(String(error));
        });
    }, PAUSE_MS);
  }

  private async refresh(): Promise<void> {
    const { stale } = this;
    const client = this.server.running;
    this.stale = client ? new Set() : "all";
    if (!client) {
      this.byFile.clear();
    } else if (stale === "all") {
      const reports = await client.sendRequest(FINDINGS, {});
      this.byFile = new Map(reports.map((report) => read(client, report)));
    } else {
      for (const document of stale) {
        const uri = document.uri.toString();
        const reports = document.isClosed ? [] : await client.sendRequest(FINDINGS, { uri });
        this.byFile.set(...read(client, reports.at(0) ?? { uri, diagnostics: [] }));
      }
    }
    this.status = await client?.sendRequest(STATUS, { uri: activePython() });
    this.changed.fire();
  }
}

function activePython(): string | undefined {
  const document = window.activeTextEditor?.document;
  return document && languages.match(PYTHON, document) ? document.uri.toString() : undefined;
}

// The key is VS Code's spelling of the URI, which may not be the server's.
function read(client: LanguageClient, report: FileFindings): [string, Finding[]] {
  const uri = Uri.parse(report.uri);
  const findings = report.diagnostics.map(({ range, code, message, data }): Finding => {
    const bracket = /^\[([^\]]+)\]\s*/.exec(message);
    return {
      uri,
      range: client.protocol2CodeConverter.asRange(range),
      code,
      category: bracket?.[1] ?? code,
      api: data?.api || undefined,
      fix: data?.fix ?? "none",
      message: message.slice(bracket?.[0].length),
    };
  });
  return [uri.toString(), findings];
}
