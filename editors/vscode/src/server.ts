/** The connection to the server. It starts when it is first needed, and checks only the drafts that are on. */

import { homedir } from "node:os";
import {
  type CancellationToken,
  commands,
  EventEmitter,
  type OutputChannel,
  type Uri,
  window,
  workspace,
} from "vscode";
import { LanguageClient, RevealOutputChannelOn, State } from "vscode-languageclient/node";
import { type Drafts, isDocument, SELECTOR, urisInTabs } from "./drafts";
import { asText } from "./notices";
import { pathSetting, program } from "./program";
import type { CardNews, Status } from "./protocol";
import { mark } from "./walkthrough";

const EXECUTE = "workspace/executeCommand";
const SERVER_SETTINGS = ["quotesAreMine", "ignoredHabits", "debounceMs"];

/** The server's commands, for which this editor has something better. */
const REROUTED: Record<string, string> = {
  "anon-lsp.allow": "anonLsp.allow",
  "anon-lsp.ignoreWord": "anonLsp.ignoreWord",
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

export class Server {
  private starting?: Promise<LanguageClient>;
  private readonly cardNews = new EventEmitter<CardNews>();
  /** A document under review stays on without its tab, since the changes are only in the server's memory. */
  private readonly withCards = new Set<string>();
  readonly onCard = this.cardNews.event;

  constructor(private readonly drafts: Drafts) {}

  client(): Promise<LanguageClient> {
    this.starting ??= this.start().catch((error) => {
      this.starting = undefined;
      throw error;
    });
    return this.starting;
  }

  get started(): boolean {
    return this.starting !== undefined;
  }

  async execute<T>(command: string, ...args: unknown[]): Promise<T> {
    return (await this.client()).sendRequest<T>(EXECUTE, { command: `anon-lsp.${command}`, arguments: args });
  }

  async cancellable<T>(token: CancellationToken, command: string, ...args: unknown[]): Promise<T> {
    return (await this.client()).sendRequest<T>(EXECUTE, { command: `anon-lsp.${command}`, arguments: args }, token);
  }

  async turnOn(uri: Uri): Promise<void> {
    if (this.starting && (await this.starting).state === State.Stopped) await this.stop();
    this.drafts.choose(uri, true);
    try {
      await this.execute("turnOn", uri.toString());
    } catch (error) {
      this.drafts.choose(uri, false);
      throw error;
    }
  }

  async turnOff(uri: Uri): Promise<void> {
    this.drafts.choose(uri, false);
    if (this.starting) await this.execute("turnOff", uri.toString());
  }

  /** Keeps up with the tabs. The client itself tells the server of buffers, but not of documents. */
  async follow(): Promise<void> {
    this.drafts.refresh();
    const open = urisInTabs();
    for (const uri of open.filter((uri) => this.drafts.isOn(uri) && !this.drafts.status(uri))) {
      await (isDocument(uri) ? this.execute("turnOn", uri.toString()) : this.client());
    }
    for (const uri of this.drafts.checked.filter((uri) => isDocument(uri) && !this.withCards.has(uri.toString()))) {
      if (!open.some((tab) => tab.toString() === uri.toString())) await this.execute("turnOff", uri.toString());
    }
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
    const profile = pathSetting("profile");
    const { command, args, shell } = program(["serve", "--stdio", ...(profile ? [`--profile=${profile}`] : [])]);
    const client = new LanguageClient(
      "anonLsp",
      "anon-lsp",
      { command, args, options: { cwd: homedir(), shell } },
      {
        documentSelector: SELECTOR,
        initializationOptions: {
          onlyWhenAsked: true,
          showsCards: true,
          learnHint: "In the anon-lsp panel, choose a folder of your earlier writing.",
        },
        traceOutputChannel: DISCARD,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          didOpen: async (document, next) => {
            await next(document);
            if (this.drafts.isOn(document.uri)) this.execute("turnOn", document.uri.toString()).catch(nothing);
          },
          executeCommand: (name, args, next) => {
            const ours = REROUTED[name];
            return ours ? commands.executeCommand(ours, ...args) : next(name, args);
          },
        },
      },
    );
    client.onNotification("anon-lsp/status", (status: Status) => {
      this.drafts.record(status);
      if (status.on) mark("checking");
      if (status.verdict && status.verdict !== "unreadable") mark("learned", status.verdict !== "no-profile");
    });
    client.onNotification("anon-lsp/card", (news: CardNews) => {
      this.withCards[news.card ? "add" : "delete"](news.uri);
      this.cardNews.fire(news);
    });
    client.onNotification("anon-lsp/forecast", () => this.drafts.refresh());
    client.onNotification("window/showMessage", ({ type, message }) => {
      const show = [window.showErrorMessage, window.showWarningMessage][type - 1] ?? window.showInformationMessage;
      void show(asText(message));
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) void this.sendSettings();
      if (newState === State.Stopped) this.drafts.forgetStatuses();
    });
    await client.start();
    return client;
  }
}
