// How much is left to port, and to what.
import { Disposable, l10n, StatusBarAlignment, ThemeColor, window, workspace } from "vscode";

import { byFixClass, type Finding, type Findings } from "./findings";
import type { Status } from "./protocol";
import type { Server } from "./server";

function summary(all: Finding[], { version, settingsFile }: Status): string {
  return [
    `torchport ${version}`,
    ...byFixClass(all).map(({ title, members }) => l10n.t("{0}: {1}", title, members.length)),
    ...(settingsFile ? [l10n.t("Settings: {0}", workspace.asRelativePath(settingsFile))] : []),
  ].join("\n");
}

export function showStatusBar(server: Server, findings: Findings): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Left, 1);
  item.name = "torchport";
  item.command = "torchport.showFindings";
  // A project that never used torch is left in peace.
  let hasSeenTorch = false;

  const updates = findings.onDidChange(() => {
    const { all, status } = findings;
    hasSeenTorch ||= all.length > 0;
    item.backgroundColor = server.failure
      ? new ThemeColor("statusBarItem.errorBackground")
      : undefined;
    if (server.failure) {
      item.text = "$(error) torchport";
      item.tooltip = server.failure;
      item.show();
    } else if (status && hasSeenTorch) {
      item.text =
        all.length > 0
          ? `$(arrow-swap) ${l10n.t("{0}: {1} left", status.targetTitle, all.length)}`
          : `$(check) ${l10n.t("{0}: nothing left", status.targetTitle)}`;
      item.tooltip = summary(all, status);
      item.show();
    } else {
      item.hide();
    }
  });
  return Disposable.from(updates, item);
}
