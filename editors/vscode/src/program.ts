/** Finds the server, in places that a workspace has no say in. */

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { commands, workspace } from "vscode";

export const HOW_TO_INSTALL =
  "The anon-lsp program was not found. Open a terminal in the anon-lsp folder that you downloaded, " +
  "run “pipx install .” (or “uv tool install .”), and try again.";

/** The settings that name paths have the scope "machine", so VS Code ignores a workspace's values. */
export function pathSetting(name: "serverPath" | "profile"): string {
  return expandHome(workspace.getConfiguration("anonLsp").get(name, ""));
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

export function findProgram(): string | undefined {
  const name = process.platform === "win32" ? "anon-lsp.exe" : "anon-lsp";
  const folders = [...(process.env.PATH ?? "").split(delimiter), join(homedir(), ".local", "bin")];
  const chosen = pathSetting("serverPath");
  const candidates = chosen ? [chosen] : folders.map((folder) => join(folder, name));
  const found = candidates.filter(isAbsolute).find(isProgram);
  void commands.executeCommand("setContext", "anonLsp.serverFound", found !== undefined);
  return found;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
