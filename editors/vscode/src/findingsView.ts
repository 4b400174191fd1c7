// The side view: categories, their APIs, and the places that use each.
import * as path from "node:path";
import {
  commands,
  Disposable,
  EventEmitter,
  l10n,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  type Uri,
  window,
  workspace,
} from "vscode";

import type { Finding, Findings } from "./findings";
import type { FixClass } from "./protocol";
import { CELL_SCHEME, type Server } from "./server";

// What needs a person comes first.
const URGENCY: FixClass[] = ["none", "review", "safe"];
const ICONS = {
  none: new ThemeIcon("error", new ThemeColor("problemsErrorIcon.foreground")),
  review: new ThemeIcon("warning", new ThemeColor("problemsWarningIcon.foreground")),
  safe: new ThemeIcon("info", new ThemeColor("problemsInfoIcon.foreground")),
};

export class Group extends TreeItem {
  readonly urgency: number;

  constructor(
    // VS Code keeps a row open across refreshes by its id.
    override readonly id: string,
    override readonly label: string,
    readonly findings: Finding[],
    readonly children: (group: Group) => TreeItem[],
  ) {
    super(label, TreeItemCollapsibleState.Collapsed);
    this.urgency = URGENCY.findIndex((fix) => findings.some((finding) => finding.fix === fix));
    this.iconPath = ICONS[URGENCY[this.urgency]];
    const needing = findings.filter(({ fix }) => fix !== "safe").length;
    this.description =
      needing === 0 || needing === findings.length
        ? String(findings.length)
        : l10n.t("{0} ({1} to look at)", findings.length, needing);
  }
}

function grouped(
  findings: Finding[],
  keyOf: (finding: Finding) => string | undefined,
  make: (key: string, members: Finding[]) => Group,
): Group[] {
  const byKey = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = keyOf(finding);
    if (key !== undefined) {
      const members = byKey.get(key) ?? [];
      members.push(finding);
      byKey.set(key, members);
    }
  }
  return [...byKey]
    .map(([key, members]) => make(key, members))
    .sort(
      (a, b) =>
        a.urgency - b.urgency || b.findings.length - a.findings.length || a.id.localeCompare(b.id),
    );
}

function categories(findings: Finding[]): Group[] {
  return grouped(
    findings,
    ({ code }) => code,
    (code, members) => new Group(code, members[0].category, members, apis),
  );
}

function apis({ id, findings }: Group): TreeItem[] {
  const groups = grouped(
    findings,
    ({ api }) => api,
    (api, members) => {
      const group = new Group(`${id} ${api}`, api, members, (self) => places(self.findings));
      group.contextValue = "api";
      return group;
    },
  );
  return [...groups, ...places(findings.filter(({ api }) => api === undefined))];
}

function places(findings: Finding[]): TreeItem[] {
  return [...findings]
    .sort(
      (a, b) =>
        URGENCY.indexOf(a.fix) - URGENCY.indexOf(b.fix) ||
        a.uri.path.localeCompare(b.uri.path) ||
        cellNumber(a.uri) - cellNumber(b.uri) ||
        a.range.start.compareTo(b.range.start),
    )
    .map(place);
}

function cellNumber(uri: Uri): number {
  const cells =
    uri.scheme === CELL_SCHEME ? workspace.notebookDocuments.flatMap((n) => n.getCells()) : [];
  const cell = cells.find(({ document }) => document.uri.toString() === uri.toString());
  return cell ? cell.index + 1 : 0;
}

function place({ uri, range, fix, message }: Finding): TreeItem {
  const name = path.posix.basename(uri.path);
  const line = range.start.line + 1;
  const cell = cellNumber(uri);
  const item = new TreeItem(
    cell ? l10n.t("{0}, cell {1}:{2}", name, cell, line) : `${name}:${String(line)}`,
  );
  item.description = message;
  item.tooltip = `${workspace.asRelativePath(uri.fsPath)}\n${message}`;
  item.iconPath = ICONS[fix];
  item.command = { title: "", command: "vscode.open", arguments: [uri, { selection: range }] };
  return item;
}

export function showFindingsView(server: Server, findings: Findings): Disposable {
  const changed = new EventEmitter<void>();
  const view = window.createTreeView<TreeItem>("torchport.findings", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (item) => item,
      getChildren: (item) => (item instanceof Group ? item.children(item) : categories(findings.all)),
    },
  });
  let shown = "";
  const updates = findings.onDidChange(() => {
    const { all } = findings;
    // Chooses what the view says while it is empty.
    const state = server.failure ? "failed" : findings.status && "ready";
    void commands.executeCommand("setContext", "torchport.state", state);
    void commands.executeCommand("setContext", "torchport.hasFindings", all.length > 0);
    // A refresh redraws every row, under the pointer too.
    const current = JSON.stringify(all);
    if (current !== shown) {
      shown = current;
      changed.fire();
    }
  });
  return Disposable.from(updates, view, changed);
}
