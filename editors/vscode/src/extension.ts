import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { commands, type ExtensionContext, type TextDocument, ViewColumn, window, workspace } from "vscode";
import { Drafts } from "./drafts";
import { forget, learn, learnWithOptions } from "./learning";
import { Panel } from "./panel/panel";
import { FixPreview } from "./preview";
import { findProgram } from "./program";
import { MissingProgram, Server } from "./server";
import { createStatusBar } from "./statusBar";

const WALKTHROUGH_DELAY_MS = 500;

const drafts = new Drafts();
const server = new Server(drafts);

export function activate(context: ExtensionContext): void {
  const preview = new FixPreview(server);
  const actions: Record<string, (uri?: unknown) => unknown> = {
    turnOn,
    turnOff: () => server.turnOff(draft()),
    openDraft,
    addFolder,
    learn: () => learn(server),
    learnWithOptions: () => learnWithOptions(server),
    forget: () => forget(server),
    previewFixes: (uri) => preview.show(draft(uri)),
    applyPreview: () => preview.apply(),
    fixAll: async () => server.execute("fixAll", draft().uri.toString()),
    openReport: (uri) => openReport(draft(uri)),
    locateServer,
    getStarted: () => openWalkthrough(`${context.extension.id}#start`),
  };
  context.subscriptions.push(
    ...Object.entries(actions).map(([name, action]) =>
      commands.registerCommand(`anonLsp.${name}`, (uri) => reportingErrors(() => action(uri))),
    ),
    createStatusBar(drafts),
    preview.register(),
    window.registerWebviewViewProvider("anonLsp.panel", new Panel(context.extensionUri, drafts, server)),
    window.onDidChangeActiveTextEditor(() => drafts.refresh()),
    workspace.onDidCloseTextDocument(() => drafts.refresh()),
    workspace.onDidOpenTextDocument((document) => startFor([document])),
    workspace.onDidChangeConfiguration(async (change) => {
      if (["serverPath", "profile", "draftFolders"].some((key) => change.affectsConfiguration(`anonLsp.${key}`))) {
        await server.stop();
        startFor(workspace.textDocuments);
      } else if (change.affectsConfiguration("anonLsp")) {
        await server.sendSettings();
      }
    }),
  );
  findProgram();
  startFor(workspace.textDocuments);
  void welcomeOnce(context);
}

export function deactivate(): Promise<void> {
  return server.stop();
}

function startFor(documents: readonly TextDocument[]): void {
  if (documents.some((document) => drafts.isOn(document))) void reportingErrors(() => server.client());
  drafts.refresh();
}

async function reportingErrors(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    // A notification would make a link, even to a command, of a file named like [this](one).
    const message = (error instanceof Error ? error.message : String(error)).replaceAll("](", "] (");
    const offers = error instanceof MissingProgram ? ["Locate the program"] : [];
    void window
      .showErrorMessage(message, ...offers)
      .then((choice) => choice && commands.executeCommand("anonLsp.locateServer"));
  }
}

/** A code lens names its draft. Other commands mean the one in front. */
function draft(uri?: unknown): TextDocument {
  const found = workspace.textDocuments.find((document) => document.uri.toString() === uri) ?? drafts.current;
  if (!found) throw new Error("Open a draft first: a text, Markdown, LaTeX, Org, reStructuredText or HTML file.");
  return found;
}

async function turnOn(): Promise<void> {
  await server.turnOn(draft());
  await commands.executeCommand("anonLsp.panel.focus", { preserveFocus: true });
}

async function openDraft(): Promise<void> {
  const [uri] = (await window.showOpenDialog({ title: "Choose your draft" })) ?? [];
  if (!uri) return;
  await window.showTextDocument(uri);
  await turnOn();
}

async function addFolder(): Promise<void> {
  const { uri, isUntitled } = draft();
  if (isUntitled) throw new Error("Save the draft first, so that it has a folder.");
  const configuration = workspace.getConfiguration("anonLsp");
  const folders = new Set([...configuration.get<string[]>("draftFolders", []), dirname(uri.fsPath)]);
  await configuration.update("draftFolders", [...folders], true);
}

/** Shown from memory, with scripts off, so that no file holds the draft. */
async function openReport(document: TextDocument): Promise<void> {
  const page = await server.execute<string>("reportPage", document.uri.toString());
  const options = { localResourceRoots: [] };
  window.createWebviewPanel("anonLsp.report", "anon-lsp report", ViewColumn.Beside, options).webview.html = page;
}

async function locateServer(): Promise<void> {
  const [uri] = (await window.showOpenDialog({ title: "Choose the program named anon-lsp" })) ?? [];
  if (!uri) return;
  await workspace.getConfiguration("anonLsp").update("serverPath", uri.fsPath, true);
  findProgram();
}

/** VS Code reads the extensions' walkthroughs only when it first opens one, and that time shows its own. */
async function openWalkthrough(id: string): Promise<void> {
  await commands.executeCommand("workbench.action.openWalkthrough", id);
  await setTimeout(WALKTHROUGH_DELAY_MS);
  // A step is ticked only by a change that the walkthrough has seen.
  await commands.executeCommand("setContext", "anonLsp.serverFound", false);
  findProgram();
  await commands.executeCommand("workbench.action.openWalkthrough", id);
}

async function welcomeOnce(context: ExtensionContext): Promise<void> {
  if (context.globalState.get("welcomed")) return;
  await context.globalState.update("welcomed", true);
  const welcome = "anon-lsp shows how much your writing style gives you away.";
  if (await window.showInformationMessage(welcome, "Get started")) {
    await commands.executeCommand("anonLsp.getStarted");
  }
}
