/** Adds the model that rewrites sentences. The server never connects, so this runs the program's own command. */

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { ProgressLocation, window } from "vscode";
import { agreed } from "./notices";
import { program } from "./program";

const PROGRESS = /^.*: \d+%\r?$/gm;

function add(option: string, signal?: AbortSignal, onProgress?: (line: string) => void): Promise<string> {
  const { command, args, shell } = program(["models", "add", option]);
  return new Promise((resolve, reject) => {
    const options = { shell, signal, cwd: homedir(), windowsHide: true, env: { ...process.env, PYTHONUTF8: "1" } };
    const child = execFile(command, args, options, (error, stdout, stderr) =>
      error ? reject(new Error(stderr.replace(PROGRESS, "").trim() || error.message)) : resolve(stdout),
    );
    child.stderr?.on("data", (text: string) => onProgress?.(text.match(PROGRESS)?.at(-1) ?? ""));
  });
}

/** Whether it was added. */
export async function addModel(): Promise<boolean> {
  if (!(await agreed("Add the model that rewrites sentences?", await add("--dry-run"), "Add"))) return false;
  const options = { location: ProgressLocation.Notification, title: "Adding the model", cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const stopper = new AbortController();
    token.onCancellationRequested(() => stopper.abort());
    try {
      await add("--yes", stopper.signal, (message) => message && progress.report({ message }));
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
    }
    return !token.isCancellationRequested;
  });
}
