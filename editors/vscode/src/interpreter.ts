// Which Python `verify` runs. Only the user decides: in their own settings, or when asked.
import { existsSync } from "node:fs";
import { basename, delimiter, isAbsolute, join } from "node:path";
import { l10n, type Memento, type QuickPickItem, window, workspace } from "vscode";

import { withoutLinks } from "./words";

const CHOSEN = "verify.python";
const IS_WINDOWS = process.platform === "win32";
const NAME = IS_WINDOWS ? "python.exe" : "python3";

// The run starts in the project, which must not be able to answer for a bare name.
function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, name)).filter((path) => existsSync(path));
}

/** A program's absolute path. Undefined if it has none, which the user has then been told. */
export function locate(program: string): string | undefined {
  const found = isAbsolute(program) ? program : basename(program) === program && onPath(program)[0];
  if (!found) {
    const message = l10n.t("{0} is neither an absolute path nor a program on PATH.", program);
    void window.showErrorMessage(withoutLinks(message));
  }
  return found || undefined;
}

function candidates(): QuickPickItem[] {
  const environments = (workspace.workspaceFolders ?? []).flatMap(({ uri }) =>
    [".venv", "venv"].map((name) => join(uri.fsPath, name, IS_WINDOWS ? "Scripts" : "bin", NAME)),
  );
  return [
    ...onPath(NAME).map((label) => ({ label, description: "PATH" })),
    ...environments
      .filter((path) => existsSync(path))
      .map((label) => ({ label, description: l10n.t("from this project's files") })),
  ];
}

export class Interpreters {
  // The state is kept by VS Code, out of the project's reach.
  constructor(private readonly state: Memento) {}

  /** torch's and the target's, or undefined if the user gave none that can be used. */
  async forRun(): Promise<string[] | undefined> {
    // These have machine scope, so VS Code ignores a workspace's values.
    const settings = workspace.getConfiguration("torchport.verify");
    const named = this.state.get<string>(CHOSEN) || settings.get<string>("python");
    const first = named ? locate(named) : await this.choose();
    const other = settings.get<string>("targetPython");
    const second = first && other ? locate(other) : first;
    return first && second ? [first, second] : undefined;
  }

  async choose(): Promise<string | undefined> {
    const title = l10n.t("The Python that has torch and the target framework");
    const another = { label: l10n.t("Enter a Path…"), alwaysShow: true };
    const own = workspace.getConfiguration("torchport.verify").get<string>("python");
    const usual = { label: own ?? "", description: "torchport.verify.python" };
    const items = [...(own ? [usual] : []), ...candidates(), another];
    const picked = await window.showQuickPick(items, { title, ignoreFocusOut: true });
    const named =
      picked === another
        ? await window.showInputBox({ title, ignoreFocusOut: true })
        : picked?.label;
    const python = named && locate(named);
    if (python) {
      await this.state.update(CHOSEN, picked === usual ? undefined : python);
    }
    return python;
  }
}
