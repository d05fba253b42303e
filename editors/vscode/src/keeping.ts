/** What is kept about the writer: the profile, and the private lists. */

import { basename } from "node:path";
import { type ExtensionContext, ProgressLocation, window, workspace } from "vscode";
import type { Drafts } from "./drafts";
import { agreed, offer } from "./notices";
import type { Entry, Stored } from "./protocol";
import type { Server } from "./server";

/** A profile holds no file names, so the last part of each folder's name is kept here, by the profile's date. */
const ORIGINS = "origins";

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

export class Keeping {
  constructor(
    private readonly context: ExtensionContext,
    private readonly server: Server,
    private readonly drafts: Drafts,
  ) {}

  async stored(): Promise<Stored> {
    const stored = await this.server.execute<Stored>("stored");
    const origin = this.context.globalState.get<Record<string, string>>(ORIGINS)?.[stored.profile?.learned ?? ""];
    if (!origin) await this.context.globalState.update(ORIGINS, undefined);
    return { ...stored, profile: stored.profile && { ...stored.profile, origin } };
  }

  async learn(): Promise<void> {
    await this.server.client();
    const paths = await pick("Choose a folder of your earlier writing", true);
    if (paths) await this.replaceProfile(paths, {});
  }

  async learnFromFiles(): Promise<void> {
    await this.server.client();
    const paths = await pick("Choose your earlier writing: files, a mailbox or an exported chat", false);
    const me = paths && (await window.showInputBox({ prompt: "Your mail address or your name in the chat, if any" }));
    if (paths && me !== undefined) await this.replaceProfile(paths, { me: [me] });
  }

  async addColleagues(): Promise<void> {
    if (!(await this.stored()).profile) throw new Error("First choose a folder of your own earlier writing.");
    const [others] = (await pick("Choose your colleagues' writing, best with a folder in it for each", true)) ?? [];
    if (others) await this.revise("Reading your colleagues' writing…", [], { others });
  }

  async addPublished(): Promise<void> {
    const [posts] = (await pick("Choose a folder of what your pseudonym has already published", true)) ?? [];
    if (posts) await this.server.execute("published", posts);
  }

  removeColleagues(): Promise<void> {
    return this.revise("Removing your colleagues' writing…", [], { keepOthers: false });
  }

  async undoLearn(): Promise<void> {
    await this.server.execute("undoLearn");
    this.drafts.forgetHistories();
  }

  async list(command: "allow" | "ignoreWord", text: unknown): Promise<void> {
    await this.server.execute(command, text);
    const [key, done] = command === "allow" ? ["allowed", "allowed"] : ["ignored_words", "ignored"];
    offer(`“${text}” is now ${done} in every draft. The anon-lsp panel has the list.`, {
      Undo: () => this.unlist({ key, text: String(text) }),
    });
  }

  async unlist({ key, text }: Omit<Entry, "label">): Promise<void> {
    await this.server.execute("unlist", key, text);
    this.drafts.refresh();
  }

  async forget(): Promise<void> {
    const detail =
      "Your profile, what you allowed or ignored, your draft folders and any added model. Your drafts stay as they are.";
    if (!(await agreed("Delete everything that anon-lsp has stored?", detail, "Delete"))) return;
    await this.server.execute("forget");
    await this.server.stop();
    for (const key of ["draftFolders", "ignoredHabits"]) {
      await workspace.getConfiguration("anonLsp").update(key, undefined, true);
    }
    await this.context.globalState.update(ORIGINS, undefined);
    this.drafts.forgetAll();
  }

  private async replaceProfile(paths: string[], options: object): Promise<void> {
    const { profile } = await this.stored();
    const detail =
      `It now holds ${profile?.writer} Go on only if you wrote all of “${basename(paths[0] ?? "")}” yourself: ` +
      "beside somebody else's writing, any draft of yours would seem to blend in.";
    if (!profile || (await agreed("Replace your profile?", detail, "Replace"))) {
      await this.revise("Learning how you write…", paths, options);
    }
  }

  private async revise(title: string, paths: string[], options: object): Promise<void> {
    const before = (await this.stored()).profile;
    const { replaced } = await window.withProgress({ location: ProgressLocation.Notification, title }, () =>
      this.server.execute<{ replaced: boolean }>("learn", ...paths, options),
    );
    this.drafts.forgetHistories();
    const after = (await this.stored()).profile;
    await this.context.globalState.update(ORIGINS, {
      [before?.learned ?? ""]: before?.origin,
      [after?.learned ?? ""]: paths.map((path) => basename(path)).join(", ") || before?.origin,
    });
    if (replaced && paths.length) offer("Your profile was replaced.", { Undo: () => this.undoLearn() });
  }
}
