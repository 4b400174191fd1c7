// Which torchport program to run, and why it cannot be run.
import { execFile, type ExecFileException } from "node:child_process";
import { promisify } from "node:util";
import { type ExtensionContext, l10n, workspace } from "vscode";

export interface Program {
  command: string;
  options: { cwd: string };
}

export function findProgram(context: ExtensionContext): Program {
  // The setting has machine scope, so VS Code ignores a workspace's value.
  const configured = workspace.getConfiguration("torchport").get<string>("path");
  const bundled = process.platform === "win32" ? "bin/torchport.exe" : "bin/torchport";
  return {
    command: configured || context.asAbsolutePath(bundled),
    // By default a server starts in the workspace, which could then supply a relative command.
    options: { cwd: context.extensionPath },
  };
}

// Asked first, because the client library answers a broken program with restarts and vague errors.
export async function whyUnusable({ command, options }: Program): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(command, ["--version"], {
      ...options,
      timeout: 30_000,
    });
    return stdout.startsWith("torchport") ? undefined : l10n.t("it is not a torchport program.");
  } catch (error) {
    const { code, stderr, message } = error as ExecFileException;
    if (code === "ENOENT") {
      return l10n.t("there is no such file.");
    }
    if (code === "EACCES") {
      return l10n.t("it is not an executable file.");
    }
    return stderr?.trim() || message;
  }
}
