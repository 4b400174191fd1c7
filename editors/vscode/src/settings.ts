import { workspace } from "vscode";

const OWN_KEYS = ["path", "trace", "verify"];

// What is sent overrides torchport.json, so a default must not be sent.
export function explicitSettings(): Record<string, unknown> {
  const { globalValue, workspaceValue } =
    workspace.getConfiguration().inspect<object>("torchport") ?? {};
  const section = workspace.getConfiguration("torchport");
  const keys = Object.keys({ ...globalValue, ...workspaceValue });
  return Object.fromEntries(
    keys.filter((key) => !OWN_KEYS.includes(key)).map((key) => [key, section.get(key)]),
  );
}
