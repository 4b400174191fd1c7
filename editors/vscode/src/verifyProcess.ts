// One run of `torchport verify`: see docs/verify.md.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

export interface Result {
  verdict: "aligned" | "differs" | "target-failed" | "torch-failed" | null;
  message: string;
  remarks: { message: string }[];
  path: string | null;
  line: number | null;
  built_path?: string;
  built_line?: number;
  port_path?: string;
  port_line?: number;
}

export interface Invocation {
  command: string;
  args: string[];
  cwd: string;
}

/** Ends only when the program has, which first ends both runs. Throws if there is no result. */
export async function runVerify(
  { command, args, cwd }: Invocation,
  signal: AbortSignal,
  onProgress: (message: string) => void,
): Promise<Result> {
  const child = spawn(command, ["verify", "--format=json", "--progress", ...args], { cwd });
  signal.addEventListener("abort", () => child.kill());
  const complaints: string[] = [];
  createInterface(child.stderr).on("line", (line) => {
    if (line.startsWith("torchport: ")) {
      complaints.push(line);
    } else {
      onProgress(line);
    }
  });
  const [output] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (!output) {
    throw new Error(complaints.join(" ") || `${command}: ${child.signalCode ?? "?"}`);
  }
  return JSON.parse(output) as Result;
}
