/** Making and deleting the profile. */

import { commands, ProgressLocation, window } from "vscode";
import type { Server } from "./server";

async function pick(title: string, folder: boolean): Promise<string[] | undefined> {
  const picked = await window.showOpenDialog({
    title,
    openLabel: "Choose",
    canSelectFolders: folder,
    canSelectFiles: !folder,
    canSelectMany: !folder,
  });
  return picked?.map((uri) => uri.fsPath);
}

async function learnFrom(server: Server, paths: string[], options: object): Promise<void> {
  await window.withProgress({ location: ProgressLocation.Notification, title: "Learning how you write…" }, () =>
    server.execute("learn", ...paths, options),
  );
  await commands.executeCommand("setContext", "anonLsp.learned", true);
}

export async function learn(server: Server): Promise<void> {
  await server.client();
  const paths = await pick("Choose a folder of your earlier writing", true);
  if (paths) await learnFrom(server, paths, {});
}

export async function learnWithOptions(server: Server): Promise<void> {
  await server.client();
  const kind = await window.showQuickPick(["A folder", "Single files, or a mailbox"], {
    title: "Where is your earlier writing?",
  });
  const paths = kind && (await pick("Choose your earlier writing", kind === "A folder"));
  if (!paths) return;
  const me = await window.showInputBox({ prompt: "Your mail address, if there is mail among it" });
  if (me === undefined) return;
  const among = await window.showQuickPick(["No", "Yes"], {
    title: "Do you have writing by the people among whom you hide?",
  });
  const others = among === "Yes" ? await pick("Choose the folder of their writing", true) : [];
  if (among && others) await learnFrom(server, paths, { me: [me], others: others[0] });
}

export async function forget(server: Server): Promise<void> {
  const question = "Delete your profile, your ignored words and your allowed names?";
  if (await window.showWarningMessage(question, { modal: true }, "Delete")) await server.execute("forget");
}
