/** Draws the panel. */

import type { Entry, Habit, Place, Stored, Summary } from "../protocol";
import { drawCard } from "./card";
import type { PanelState } from "./messages";
import { button, type Child, extension, heading, node, say, section, shape } from "./nodes";

const percent = (share: number) => `${Math.min(Math.max(Math.round(100 * share), 1), 99)}%`;

function nextStep(summary: Summary, isDocument: boolean): Child[] {
  if (summary.verdict === "no-profile") {
    return [
      say("Show anon-lsp how you write: choose a folder of things that you wrote under your own name."),
      button("primary", { command: "learn" }, "Choose a folder"),
    ];
  }
  if (!summary.words && !summary.leaks) return [];
  const { forecast, passes } = summary;
  const advice =
    passes && !summary.details
      ? "Read the draft once more for facts that only you could know."
      : "Go through what gives you away, the most urgent first. You decide on each change.";
  const risk = typeof forecast?.risk === "number" ? `, to a risk of ${percent(forecast.risk)}` : "";
  const small = forecast ? ` (${forecast.changes}${risk})` : "";
  return [
    say(isDocument ? `${advice} You end with a clean copy.` : advice),
    button("primary", { command: "review" }, "Review this draft"),
    ...(forecast?.changes === 0
      ? []
      : [button("secondary", { command: "previewFixes" }, `Preview small edits${small}`)]),
  ];
}

function verdict(summary: Summary): Child[] {
  const { risk, chance = 0 } = summary;
  const title = node("h1", summary.passes && !summary.details ? "good" : (summary.verdict ?? ""), summary.label);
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

function allowable(title: string): (found: Place) => Child[] {
  return (found) => [place(found), button("link", { command: "allow", given: found.text }, title)];
}

function entry(listed: Entry): Child {
  const remove = button("link", { unlist: listed }, "Remove");
  return node("div", "row", node("span", "title", `${listed.label}: ${listed.text}`), remove);
}

function lineUp({ profile }: Stored): Child[] {
  if (!profile) return [];
  const writer = say(profile.origin ? `“${profile.origin}”: ${profile.writer}` : profile.writer);
  writer.title = profile.path ?? "";
  return [
    heading("Line-up"),
    say(profile.lineup),
    button(
      "link",
      { command: "addColleagues" },
      profile.others ? "Choose other colleagues" : "Add colleagues' writing",
    ),
    ...(profile.others ? [button("link", { command: "removeColleagues" }, "Remove the colleagues")] : []),
    button("link", { command: "addPublished" }, "Add earlier posts of this pseudonym"),
    heading("Your profile"),
    writer,
    button("link", { command: "learn" }, "Learn again"),
    ...(profile.hasPrevious ? [button("link", { command: "undoLearn" }, "Bring back the previous profile")] : []),
  ];
}

function checked({ summary, history, isDocument, stored }: PanelState & { stage: "on" }): Child[] {
  const step = nextStep(summary, isDocument);
  const habits = (summary.habits ?? []).map(habit);
  return [
    ...verdict(summary),
    ...(summary.notes ?? []).map((note) => say(note, "quiet")),
    ...(step.length ? [node("div", "next", heading("Next step"), ...step)] : []),
    ...section("Leaks", (summary.leakFindings ?? []).flatMap(allowable("Allow this in every draft"))),
    ...section("What it tells a reader about you", summary.portrait?.length ? [say(summary.portrait.join("; "))] : []),
    ...section("Details", (summary.detailFindings ?? []).flatMap(allowable("This detail is meant"))),
    ...sitting(history, summary.chance ?? 0),
    ...(stored ? lineUp(stored) : []),
    ...section(
      "Habits to change",
      habits.length ? [say("● this draft   ┃ target   ▬ most people", "key"), ...habits] : [],
    ),
    ...section("Most revealing sentences", (summary.sentences ?? []).map(place)),
    ...section("Allowed and ignored", (stored?.lists ?? []).map(entry)),
    button("secondary", { command: "openReport" }, "Open the full report"),
    button("secondary", { command: "turnOff" }, "Stop checking this draft"),
    say(summary.caveat ?? "", "quiet"),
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
        ...(state.stored ? lineUp(state.stored) : []),
      ];
    case "off":
      return [say(`${state.name} is not being checked.`), button("primary", { command: "turnOn" }, "Check this draft")];
    case "on":
      return [say(state.name, "quiet"), ...checked(state)];
    case "card":
      return [say(state.name, "quiet"), ...drawCard(state.card)];
  }
}

let drawn = "";
window.addEventListener("message", ({ data }: MessageEvent<PanelState>) => {
  // Drawing the same again would take the keyboard's focus from a button.
  if (JSON.stringify(data) === drawn) return;
  if (!drawn.startsWith(`{"stage":"${data.stage}"`)) window.scrollTo(0, 0);
  drawn = JSON.stringify(data);
  document.querySelector("main")?.replaceChildren(...content(data));
});
extension.postMessage({ ready: true });
