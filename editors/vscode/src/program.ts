/** Finds the server, in places that a workspace has no say in. */

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { workspace } from "vscode";
import { candidates, invocation } from "./launching";
import { MissingProgram } from "./notices";
import { mark } from "./walkthrough";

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
  const chosen = pathSetting("serverPath");
  const places = chosen ? [chosen].filter(isAbsolute) : candidates(process.platform, process.env.PATH ?? "", homedir());
  const found = places.find(isProgram);
  mark("serverFound", found !== undefined);
  return found;
}

export function program(args: string[]): ReturnType<typeof invocation> {
  const found = findProgram();
  if (!found) throw new MissingProgram(HOW_TO_INSTALL);
  return invocation(found, args);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
