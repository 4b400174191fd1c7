// The port of the whole workspace: at once or after a preview.
import { randomUUID } from "node:crypto";
import { commands, l10n, ProgressLocation, Uri, window, workspace } from "vscode";
import {
  ExecuteCommandRequest,
  LSPErrorCodes,
  ResponseError,
  WorkDoneProgress,
} from "vscode-languageclient/node";

import type { Preview } from "./preview";
import type { WorkspacePort, WorkspacePreview } from "./protocol";
import type { Server } from "./server";
import { openTabs, type Unsaved } from "./unsaved";
import { files, uses, withoutLinks } from "./words";

export class WorkspacePorts {
  constructor(
    private readonly server: Server,
    private readonly previewed: Preview,
    private readonly unsaved: Unsaved,
  ) {}

  async port(folder?: string): Promise<void> {
    await this.previewed.close();
    const port = await this.edit("torchport.portWorkspace", folder);
    if (port) {
      this.reportOmissions(port);
    }
  }

  async preview(folder?: Uri): Promise<void> {
    await this.previewed.close();
    const title = l10n.t("Preparing the preview");
    const port = await this.run<WorkspacePreview>(
      title,
      "torchport.previewWorkspace",
      folder?.toString(),
    );
    if (port) {
      this.reportOmissions(port);
    }
    if (port?.files.length) {
      await this.previewed.show(port);
      void this.offerToApply(port);
    }
  }

  async apply(): Promise<void> {
    const previewed = this.previewed.port;
    if (!previewed) {
      void offerToPreview(l10n.t("There is no preview to apply."));
      return;
    }
    await this.previewed.close();
    await this.edit("torchport.applyPreview", previewed.id);
  }

  private async edit(command: string, argument: unknown): Promise<WorkspacePort | undefined> {
    const tabsBefore = openTabs();
    const port = await this.run(l10n.t("Porting the workspace"), command, argument);
    if (port?.files.length) {
      this.unsaved.add(
        port.files.map(({ uri }) => uri),
        tabsBefore,
      );
      void this.offerToSave(port);
    }
    return port;
  }

  /** Undefined if nothing came of it, which the user has then been told. */
  private async run<Port = WorkspacePort>(
    title: string,
    command: string,
    argument: unknown,
  ): Promise<Port | undefined> {
    if (!workspace.workspaceFolders) {
      void window.showInformationMessage(l10n.t("Open a folder to port it."));
      return undefined;
    }
    const client = await this.server.ready();
    if (!client) {
      return undefined;
    }
    const options = { title, location: ProgressLocation.Notification, cancellable: true };
    return window.withProgress(options, async (progress, cancellation) => {
      const workDoneToken = randomUUID();
      let shown = 0;
      const reports = client.onProgress(WorkDoneProgress.type, workDoneToken, (report) => {
        const percentage = ("percentage" in report ? report.percentage : undefined) ?? shown;
        const message = report.message && withoutLinks(report.message);
        progress.report({ message, increment: percentage - shown });
        shown = percentage;
      });
      const params = { command, arguments: argument === undefined ? [] : [argument], workDoneToken };
      try {
        return (await client.sendRequest(ExecuteCommandRequest.type, params, cancellation)) as Port;
      } catch (error) {
        reportFailure(error);
        return undefined;
      } finally {
        reports.dispose();
      }
    });
  }

  private reportOmissions(port: WorkspacePort): void {
    void this.reportSkipped(port);
    if (port.files.length === 0) {
      void window.showInformationMessage(l10n.t("torchport found nothing that it can rewrite."));
    }
  }

  private async reportSkipped({ skipped }: WorkspacePort): Promise<void> {
    const lines = skipped.map(
      ({ uri, reason }) => `${workspace.asRelativePath(Uri.parse(uri))}: ${reason}`,
    );
    if (lines.length > 0) {
      this.server.log.warn([l10n.t("Skipped:"), ...lines].join("\n"));
      const message = l10n.t("torchport skipped {0}. {1}", files(lines.length), lines[0]);
      if (await window.showWarningMessage(withoutLinks(message), l10n.t("Show the Log"))) {
        this.server.log.show();
      }
    }
  }

  private async offerToApply(port: WorkspacePreview): Promise<void> {
    const message = l10n.t(
      "The port would rewrite {0} in {1}.",
      uses(port.fixed),
      files(edited(port)),
    );
    if (await window.showInformationMessage(message, l10n.t("Apply"))) {
      // A notification outlives its preview, and must not apply one that came later.
      await (this.previewed.port === port
        ? this.apply()
        : offerToPreview(l10n.t("There is no preview to apply.")));
    }
  }

  private async offerToSave(port: WorkspacePort): Promise<void> {
    const message = l10n.t("Rewrote {0} in {1}.", uses(port.fixed), files(edited(port)));
    if (await window.showInformationMessage(message, l10n.t("Save the Ported Files"))) {
      await this.unsaved.save();
    }
  }
}

function edited(port: WorkspacePort): number {
  return port.files.filter(({ isNew }) => !isNew).length;
}

async function offerToPreview(message: string): Promise<void> {
  if (await window.showWarningMessage(withoutLinks(message), l10n.t("Preview Again"))) {
    await commands.executeCommand("torchport.preview");
  }
}

function reportFailure(error: unknown): void {
  const code = error instanceof ResponseError ? error.code : undefined;
  const cause = error instanceof Error ? error.message : String(error);
  if (code === LSPErrorCodes.RequestCancelled) {
    void window.showInformationMessage(l10n.t("The port was cancelled. No file has changed."));
  } else if (code === LSPErrorCodes.ContentModified) {
    void offerToPreview(cause);
  } else {
    void window.showErrorMessage(withoutLinks(l10n.t("The port failed: {0}", cause)));
  }
}
