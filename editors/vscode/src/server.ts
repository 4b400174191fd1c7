// Starts, restarts and stops the language server.
import {
  commands,
  EventEmitter,
  type ExtensionContext,
  l10n,
  type LogOutputChannel,
  window,
} from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  type LanguageClientOptions,
  State,
  type StaticFeature,
} from "vscode-languageclient/node";

import { withCategoryLinks } from "./categories";
import { withForgottenFiles } from "./problems";
import { findProgram, whyUnusable } from "./program";
import { FINDINGS_CHANGED } from "./protocol";
import { explicitSettings } from "./settings";
import { withoutLinks } from "./words";

export const CELL_SCHEME = "vscode-notebook-cell";
// The old side of a diff has another scheme, and cannot be edited.
export const PYTHON = ["file", "untitled", CELL_SCHEME].map((scheme) => ({
  scheme,
  language: "python",
}));

const WANTS_FINDINGS: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { torchport: { findingsChanged: true } };
  },
  getState: () => ({ kind: "static" }),
  initialize: () => undefined,
  clear: () => undefined,
};

export class Server {
  private client: LanguageClient | undefined;
  // Restarts wait for one another: two live clients would both register the server's commands.
  private restarts = Promise.resolve();
  private readonly changed = new EventEmitter<void>();
  /** The server has started or stopped, or its findings may have changed. */
  readonly onDidChange = this.changed.event;
  /** Why there is no server, unless one is running or on its way. */
  failure: string | undefined;

  constructor(
    private readonly context: ExtensionContext,
    readonly log: LogOutputChannel,
  ) {}

  get running(): LanguageClient | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** For a command, which is worth another try at starting. A failure has been shown. */
  async ready(): Promise<LanguageClient | undefined> {
    await this.restarts;
    if (!this.running) {
      await this.restart();
    }
    return this.running;
  }

  restart(): Promise<void> {
    this.restarts = this.stop()
      .then(() => this.start())
      .catch((error: unknown) => {
        this.fail(String(error));
      });
    return this.restarts;
  }

  async stop(): Promise<void> {
    await this.restarts;
    const stopping = this.running;
    this.client = undefined;
    await stopping?.dispose().catch((error: unknown) => {
      this.log.error(String(error));
    });
  }

  async sendSettings(): Promise<void> {
    await this.restarts;
    await this.running?.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { torchport: explicitSettings() },
    });
    this.changed.fire();
  }

  private async start(): Promise<void> {
    const program = findProgram(this.context);
    const cause = await whyUnusable(program);
    if (cause !== undefined) {
      const message = l10n.t("torchport cannot start {0}: {1}", program.command, cause);
      this.fail(message);
      void offerToSetThePath(message);
      return;
    }
    this.log.info(l10n.t("Starting {0}", program.command));
    const serverOptions = { ...program, args: ["server", "--stdio"] };
    const client = new LanguageClient("torchport", serverOptions, this.clientOptions());
    client.registerFeature(WANTS_FINDINGS);
    client.onNotification(FINDINGS_CHANGED, () => {
      this.changed.fire();
    });
    client.onDidChangeState(({ newState }) => {
      const hasDied = newState === State.Stopped && client === this.client;
      this.failure = hasDied ? l10n.t("The torchport server has stopped.") : undefined;
      this.changed.fire();
    });
    this.client = client;
    await client.start();
  }

  private fail(message: string): void {
    this.failure = message;
    this.log.error(message);
    this.changed.fire();
  }

  private clientOptions(): LanguageClientOptions {
    return {
      documentSelector: PYTHON,
      initializationOptions: explicitSettings,
      outputChannel: this.log,
      uriConverters: { code2Protocol: (uri) => uri.toString(), protocol2Code: withCategoryLinks },
      middleware: {
        workspace: { configuration: ({ items }) => items.map(explicitSettings) },
        provideWorkspaceDiagnostics: (known, token, report, next) =>
          next(withForgottenFiles(known), token, report),
        // The code action gets the same progress, summary and saving as the palette's command.
        executeCommand: (command, args, next): unknown =>
          command === "torchport.portWorkspace"
            ? commands.executeCommand("torchport.portAll", ...(args as unknown[]))
            : next(command, args),
      },
    };
  }
}

async function offerToSetThePath(message: string): Promise<void> {
  if (await window.showErrorMessage(withoutLinks(message), l10n.t("Set the Path"))) {
    await commands.executeCommand("workbench.action.openSettings", "torchport.path");
  }
}
