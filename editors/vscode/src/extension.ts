import { dirname } from "node:path";
import { commands, type ExtensionContext, Uri, window, workspace } from "vscode";
import { Cards } from "./cards";
import { Drafts, uriOf } from "./drafts";
import { Keeping } from "./keeping";
import { addModel } from "./models";
import { offer, reportingErrors } from "./notices";
import { Panel } from "./panel/panel";
import { findProgram } from "./program";
import { Report } from "./report";
import { Server } from "./server";
import { createStatusBar } from "./statusBar";
import { mark, openWalkthrough } from "./walkthrough";

const RESUME = "resume";

const drafts = new Drafts();
const server = new Server(drafts);

export function activate(context: ExtensionContext): void {
  const cards = new Cards(server, drafts);
  const keeping = new Keeping(context, server, drafts);
  const report = new Report(server, drafts);
  const actions: Record<string, (given?: unknown) => unknown> = {
    turnOn: (uri) => turnOn(draft(uri)),
    turnOff: () => server.turnOff(draft()),
    openDraft,
    addFolder,
    learn: () => keeping.learn(),
    learnWithOptions: () => keeping.learnFromFiles(),
    addColleagues: () => keeping.addColleagues(),
    addPublished: () => keeping.addPublished(),
    removeColleagues: () => keeping.removeColleagues(),
    undoLearn: () => keeping.undoLearn(),
    allow: (text) => keeping.list("allow", text),
    ignoreWord: (text) => keeping.list("ignoreWord", text),
    forget: () => keeping.forget(),
    review: (uri) => cards.open("review", draft(uri)),
    previewFixes: (uri) => cards.open("fixAll", draft(uri)),
    rewrite: () => cards.open("rewrite", draft(), cursor()),
    addModel,
    openReport: (uri) => report.show(draft(uri)),
    locateServer,
    getStarted: async () => {
      await openWalkthrough(`${context.extension.id}#start`);
      if (findProgram()) mark("learned", (await keeping.stored()).profile !== null);
    },
  };
  const follow = () => reportingErrors(() => server.follow());
  const panel = new Panel(context.extensionUri, drafts, server, cards, keeping);
  context.subscriptions.push(
    ...Object.entries(actions).map(([name, action]) =>
      commands.registerCommand(`anonLsp.${name}`, async (given) => {
        await reportingErrors(() => action(given));
        drafts.refresh();
      }),
    ),
    createStatusBar(drafts),
    window.registerWebviewViewProvider("anonLsp.panel", panel),
    window.tabGroups.onDidChangeTabs(follow),
    window.tabGroups.onDidChangeTabGroups(follow),
    window.onDidChangeVisibleTextEditors(follow),
    workspace.onDidOpenTextDocument(follow),
    workspace.onDidChangeConfiguration(async (change) => {
      if (["serverPath", "profile", "draftFolders"].some((key) => change.affectsConfiguration(`anonLsp.${key}`))) {
        await server.stop();
        await follow();
      } else if (change.affectsConfiguration("anonLsp")) {
        await server.sendSettings();
      }
    }),
  );
  findProgram();
  resumeAfterReloads(context);
  void follow();
  void welcomeOnce(context);
}

export function deactivate(): Promise<void> {
  return server.stop();
}

/** All that is stored is whether the file in front is being checked. VS Code itself brings that file back. */
function resumeAfterReloads({ workspaceState }: ExtensionContext): void {
  const front = uriOf(window.tabGroups.activeTabGroup.activeTab);
  if (front && workspaceState.get(RESUME)) drafts.choose(front, true);
  drafts.onDidChange(() => {
    const resume = (drafts.current && drafts.isOn(drafts.current)) || undefined;
    if (resume !== workspaceState.get(RESUME)) void workspaceState.update(RESUME, resume);
  });
}

/** A code lens or the explorer names its draft. Other commands mean the one in front. */
function draft(given?: unknown): Uri {
  const found = typeof given === "string" ? Uri.parse(given) : given instanceof Uri ? given : drafts.current;
  if (!found) throw new Error("Open a draft first, such as a text, Markdown, LaTeX or Word file.");
  return found;
}

function cursor(): object {
  const editor = window.visibleTextEditors.find(({ document }) => document.uri.toString() === draft().toString());
  if (!editor) throw new Error("Put the cursor in a sentence first. In a Word file, the review offers rewrites.");
  return { line: editor.selection.start.line, character: editor.selection.start.character };
}

async function turnOn(uri: Uri): Promise<void> {
  if (uri.toString() !== drafts.current?.toString()) await commands.executeCommand("vscode.open", uri);
  await server.turnOn(uri);
  await commands.executeCommand("anonLsp.panel.focus");
}

async function openDraft(): Promise<void> {
  const [uri] = (await window.showOpenDialog({ title: "Choose your draft", openLabel: "Choose" })) ?? [];
  if (uri) await turnOn(uri);
}

async function addFolder(): Promise<void> {
  const uri = draft();
  if (uri.scheme !== "file") throw new Error("Save the draft first, so that it has a folder.");
  const configuration = workspace.getConfiguration("anonLsp");
  const folders = new Set([...configuration.get<string[]>("draftFolders", []), dirname(uri.fsPath)]);
  await configuration.update("draftFolders", [...folders], true);
}

async function locateServer(): Promise<void> {
  const [uri] = (await window.showOpenDialog({ title: "Choose the program named anon-lsp" })) ?? [];
  if (!uri) return;
  await workspace.getConfiguration("anonLsp").update("serverPath", uri.fsPath, true);
  findProgram();
}

async function welcomeOnce(context: ExtensionContext): Promise<void> {
  if (context.globalState.get("welcomed")) return;
  await context.globalState.update("welcomed", true);
  offer("anon-lsp shows how much your writing style gives you away.", {
    "Get started": () => commands.executeCommand("anonLsp.getStarted"),
  });
}
