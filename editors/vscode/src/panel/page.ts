/** Draws the panel. It builds nodes and never parses HTML, so a draft's words stay text. */

import type { Habit, Place, Summary } from "../protocol";
import type { PanelRequest, PanelState } from "./messages";

declare function acquireVsCodeApi(): { postMessage(request: PanelRequest): void };
const extension = acquireVsCodeApi();

type Child = Node | string;

function node(tag: string, className: string, ...children: Child[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function shape(tag: string, attributes: Record<string, string | number>, ...children: Child[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

function button(className: string, request: PanelRequest, ...children: Child[]): HTMLElement {
  const element = node("button", className, ...children);
  element.onclick = () => extension.postMessage(request);
  return element;
}

const say = (text: string, className = "") => node("p", className, text);
const heading = (text: string) => node("h2", "", text);
const percent = (share: number) => `${Math.min(Math.max(Math.round(100 * share), 1), 99)}%`;

function outlook({ risk, forecast }: Summary): string {
  if (typeof risk !== "number" || typeof forecast?.risk !== "number") return "";
  const after = percent(forecast.risk);
  return after === percent(risk) ? "They will not be enough." : `The risk would then be ${after}.`;
}

function nextStep(summary: Summary): Child[] {
  if (summary.verdict === "no-profile") {
    return [
      say("Show anon-lsp how you write: choose a folder of things that you wrote under your own name."),
      button("primary", { command: "learn" }, "Choose a folder"),
    ];
  }
  if (summary.leaks) return [say("Remove the leaks below. They identify you whatever your style.")];
  if (summary.passes) return [say("Read the draft once more for facts that only you could know.")];
  const { forecast, sentences = [] } = summary;
  if (!summary.verdict || !(sentences.length || forecast?.changes)) return [];
  const reword = "reword the most revealing sentences below. Click one to go to it.";
  if (forecast?.changes === 0) return [say(`No safe fix is left. Now ${reword}`)];
  const changes = forecast && forecast.changes > 1 ? `${forecast.changes} small changes` : "small changes";
  return [
    say(`Let anon-lsp make ${changes} that keep the meaning. You see them first. ${outlook(summary)}`),
    button("primary", { command: "previewFixes" }, "Preview safe fixes"),
    say(`Then ${reword}`),
  ];
}

function verdict(summary: Summary): Child[] {
  const { risk, chance = 0 } = summary;
  const title = node("h1", summary.passes ? "good" : (summary.verdict ?? ""), summary.label);
  if (typeof risk !== "number") return [title, say(summary.reason ?? "")];
  const meaning =
    `Someone with your earlier writing would pick you out of ${Math.round(1 / chance)} people ` +
    `about ${percent(risk)} of the time. Aim for ${percent(chance)}, a blind guess.`;
  return [title, say(meaning), ...(summary.verdict === "exposed" ? [] : [say(summary.reason ?? "", "quiet")])];
}

function sitting(history: number[], chance: number): Child[] {
  const [first, last] = [history[0], history.at(-1)];
  if (first === undefined || last === undefined) return [];
  const [width, height, margin] = [260, 56, 5];
  const y = (risk: number) => margin + (1 - risk) * (height - 2 * margin);
  const risks = history.length > 1 ? history : [first, first];
  const points = risks.map((risk, n) => `${margin + (n * (width - 2 * margin)) / (risks.length - 1)},${y(risk)}`);
  const caption = `${percent(first)} when you began, ${percent(last)} now. The dashed line is your aim.`;
  return [
    heading("Risk in this sitting"),
    shape(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": caption, class: "chart" },
      shape("line", { x1: 0, x2: width, y1: y(chance), y2: y(chance), class: "aim" }),
      shape("polyline", { points: points.join(" "), class: "risk" }),
      shape("circle", { cx: width - margin, cy: y(last), r: 3, class: "now" }),
    ),
    say(caption, "quiet"),
  ];
}

function habit({ name, present, target, crowd, figures }: Habit): Child {
  const x = (value: number) => `${2 + (96 * value) / (Math.max(present, target, crowd[1]) || 1)}%`;
  const direction = Math.abs(present - target) < 0.5 ? "on target" : present > target ? "lower it" : "raise it";
  return node(
    "div",
    "habit",
    node("div", "row", node("b", "", name.charAt(0).toUpperCase() + name.slice(1)), node("span", "", direction)),
    shape(
      "svg",
      { height: 14, width: "100%", "aria-hidden": "true" },
      shape("line", { x1: x(0), x2: "98%", y1: 7, y2: 7, class: "track" }),
      shape("line", { x1: x(crowd[0]), x2: x(crowd[1]), y1: 7, y2: 7, class: "crowd" }),
      shape("line", { x1: x(target), x2: x(target), y1: 0, y2: 14, class: "target" }),
      shape("circle", { cx: x(present), cy: 7, r: 4.5, class: "now" }),
    ),
    say(figures, "quiet"),
  );
}

function place({ range, text, advice }: Place): Child {
  return button("place", { reveal: range }, node("span", "quoted", text), node("span", "quiet", advice));
}

function section(title: string, children: Child[]): Child[] {
  return children.length ? [heading(title), ...children] : [];
}

function checked(summary: Summary, history: number[]): Child[] {
  const step = nextStep(summary);
  const habits = (summary.habits ?? []).map(habit);
  return [
    ...verdict(summary),
    ...(step.length ? [node("div", "next", heading("Next step"), ...step)] : []),
    ...section("Leaks", (summary.leakFindings ?? []).map(place)),
    ...sitting(history, summary.chance ?? 0),
    ...section(
      "Habits to change",
      habits.length ? [say("● this draft   ┃ target   ▬ most people", "key"), ...habits] : [],
    ),
    ...section("Most revealing sentences", (summary.sentences ?? []).map(place)),
    ...(summary.notes ?? []).map((note) => say(note, "quiet")),
    button("secondary", { command: "openReport" }, "Open the full report"),
    button("secondary", { command: "turnOff" }, "Stop checking this draft"),
    say("This judges style alone. What you say, and who could have known it, can still give you away.", "quiet"),
  ];
}

function content(state: PanelState): Child[] {
  switch (state.stage) {
    case "no-program":
      return [say(state.advice), button("primary", { command: "locateServer" }, "Locate the program")];
    case "no-draft":
      return [
        say("See how much your writing style gives you away. Nothing leaves this computer."),
        button("primary", { command: "openDraft" }, "Choose a draft"),
      ];
    case "off":
      return [say(`${state.name} is not being checked.`), button("primary", { command: "turnOn" }, "Check this draft")];
    case "on":
      return [say(state.name, "quiet"), ...checked(state.summary, state.history)];
  }
}

let drawn = "";
window.addEventListener("message", ({ data }: MessageEvent<PanelState>) => {
  // Drawing the same again would take the keyboard's focus from a button.
  if (JSON.stringify(data) === drawn) return;
  drawn = JSON.stringify(data);
  document.querySelector("main")?.replaceChildren(...content(data));
});
extension.postMessage({ ready: true });
