/** The connection to the server. It starts when it is first needed, and checks only the drafts that are on. */

import { homedir } from "node:os";
import { commands, type OutputChannel, type TextDocument, window, workspace } from "vscode";
import { LanguageClient, RevealOutputChannelOn, State } from "vscode-languageclient/node";
import { type Drafts, SELECTOR } from "./drafts";
import { findProgram, HOW_TO_INSTALL, pathSetting } from "./program";

const SERVER_SETTINGS = ["quotesAreMine", "ignoredHabits", "debounceMs"];

/** The code lenses' commands, for which this editor has something better. */
const REROUTED: Record<string, string> = {
  "anon-lsp.fixAll": "anonLsp.previewFixes",
  "anon-lsp.showSummary": "anonLsp.panel.focus",
  "anon-lsp.openReport": "anonLsp.openReport",
};

const nothing = () => {};
/** A trace holds the drafts, VS Code saves output to disk, and a workspace can turn tracing on. */
const DISCARD: OutputChannel = {
  name: "",
  append: nothing,
  appendLine: nothing,
  replace: nothing,
  clear: nothing,
  show: nothing,
  hide: nothing,
  dispose: nothing,
};

export class MissingProgram extends Error {}

export class Server {
  private starting?: Promise<LanguageClient>;

  constructor(private readonly drafts: Drafts) {}

  client(): Promise<LanguageClient> {
    this.starting ??= this.start().catch((error) => {
      this.starting = undefined;
      throw error;
    });
    return this.starting;
  }

  async execute<T>(command: string, ...args: unknown[]): Promise<T> {
    const client = await this.client();
    return client.sendRequest<T>("workspace/executeCommand", {
      command: `anon-lsp.${command}`,
      arguments: args,
    });
  }

  async turnOn(document: TextDocument): Promise<void> {
    if (this.starting && (await this.starting).state === State.Stopped) await this.stop();
    const running = this.starting !== undefined;
    this.drafts.choose(document, true);
    try {
      // A new server hears of the draft when it is opened, below.
      await (running ? this.execute("turnOn", document.uri.toString()) : this.client());
    } catch (error) {
      this.drafts.choose(document, false);
      throw error;
    }
  }

  async turnOff(document: TextDocument): Promise<void> {
    this.drafts.choose(document, false);
    if (this.starting) await this.execute("turnOff", document.uri.toString());
  }

  /** Only what the writer has set, so that a default here does not overrule their anon-lsp.toml. */
  async sendSettings(): Promise<void> {
    const configuration = workspace.getConfiguration("anonLsp");
    const chosen = SERVER_SETTINGS.filter((key) => {
      const values = configuration.inspect(key);
      return (values?.workspaceValue ?? values?.globalValue) !== undefined;
    });
    const settings = { "anon-lsp": Object.fromEntries(chosen.map((key) => [key, configuration.get(key)])) };
    await (await this.starting)?.sendNotification("workspace/didChangeConfiguration", { settings });
  }

  async stop(): Promise<void> {
    const starting = this.starting;
    this.starting = undefined;
    await starting?.then((client) => client.dispose()).catch(nothing);
  }

  private async start(): Promise<LanguageClient> {
    const command = findProgram();
    if (!command) throw new MissingProgram(HOW_TO_INSTALL);
    const profile = pathSetting("profile");
    const args = ["serve", "--stdio", ...(profile ? [`--profile=${profile}`] : [])];
    const client = new LanguageClient(
      "anonLsp",
      "anon-lsp",
      { command, args, options: { cwd: homedir() } },
      {
        documentSelector: SELECTOR,
        initializationOptions: {
          onlyWhenAsked: true,
          learnHint: "In the anon-lsp panel, choose a folder of your earlier writing.",
        },
        traceOutputChannel: DISCARD,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          didOpen: async (document, next) => {
            await next(document);
            if (this.drafts.isOn(document)) this.execute("turnOn", document.uri.toString()).catch(nothing);
          },
          executeCommand: (name, args, next) => {
            const ours = REROUTED[name];
            return ours ? commands.executeCommand(ours, ...args) : next(name, args);
          },
        },
      },
    );
    client.onNotification("anon-lsp/status", (status) => this.drafts.record(status));
    client.onNotification("anon-lsp/forecast", () => this.drafts.refresh());
    client.onNotification("window/showMessage", ({ type, message }) => {
      const show = [window.showErrorMessage, window.showWarningMessage][type - 1] ?? window.showInformationMessage;
      void show(message.replace(/(?<![.:])\n\s*/g, ". "));
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) void this.sendSettings();
      if (newState === State.Stopped) this.drafts.forgetStatuses();
    });
    await client.start();
    return client;
  }
}
