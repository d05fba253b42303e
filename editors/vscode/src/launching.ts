/** What differs between systems in finding and starting a program. */

import { posix, win32 } from "node:path";

/** Only absolute paths, so that the folder being edited has no say. */
export function candidates(platform: string, searchPath: string, home: string): string[] {
  const [path, suffixes] = platform === "win32" ? [win32, [".exe", ".cmd", ".bat"]] : [posix, [""]];
  const folders = searchPath.split(path.delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  return [...folders, path.join(home, ".local", "bin")]
    .filter(path.isAbsolute)
    .flatMap((folder) => suffixes.map((suffix) => path.join(folder, `anon-lsp${suffix}`)));
}

/** Node starts a batch file only through the shell, and then quotes nothing itself. */
export function invocation(program: string, args: string[]): { command: string; args: string[]; shell: boolean } {
  const shell = /\.(cmd|bat)$/i.test(program);
  const quoted = (word: string) => (shell ? `"${word}"` : word);
  return { command: quoted(program), args: args.map(quoted), shell };
}
