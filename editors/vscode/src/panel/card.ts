/** Draws one question to the writer, with its answers. */

import type { Answer, Card, Choice, Piece } from "../protocol";
import { button, type Child, extension, heading, node, say } from "./nodes";

const TAGS = { "": "span", here: "mark", removed: "del", added: "ins" };

function passage(pieces: Piece[]): HTMLElement {
  return node("span", "passage", ...pieces.map(([text, mark]) => node(TAGS[mark], "", text)));
}

/** What the writer has typed or unticked outlasts a redrawing, as when another rewrite arrives. */
let entered = { card: -1, without: new Set<number>(), own: undefined as HTMLTextAreaElement | undefined };

function tick({ pieces, range }: Card["changes"][number], number: number): Child {
  const box = Object.assign(document.createElement("input"), { type: "checkbox" });
  box.checked = !entered.without.has(number);
  box.onchange = () => (box.checked ? entered.without.delete(number) : entered.without.add(number));
  const show = range ? [button("link", { reveal: range }, "Show")] : [];
  return node("div", "tick", node("label", "", box, passage(pieces)), ...show);
}

export function drawCard(card: Card): Child[] {
  if (entered.card !== card.id) entered = { card: card.id, without: new Set(), own: undefined };
  const send = (more: Omit<Answer, "card">) => extension.postMessage({ answer: { card: card.id, ...more } });
  const form = node("div", "");

  function write({ name, given }: Choice): void {
    entered.own ??= Object.assign(document.createElement("textarea"), { value: given, rows: 7, spellcheck: false });
    const { own } = entered;
    own.ariaLabel = "Your own words";
    form.replaceChildren(
      own,
      button("primary", () => send({ choice: name, given: own.value }), "Use my words"),
    );
    own.focus();
  }

  function answer(choice: Choice): Child {
    const { name, key, title, pieces, needs } = choice;
    const act = () => (needs === "text" ? write(choice) : send({ choice: name, without: [...entered.without] }));
    const label = node("span", "row", node("span", "title", title), node("kbd", "", key));
    const element = pieces.length
      ? button("option", act, passage(pieces), label)
      : button(key === "y" || needs === "model" || needs === "path" ? "primary" : "secondary", act, label);
    element.dataset.key = key;
    if (needs === "text" && entered.own) write(choice);
    return element;
  }

  return [
    node("h1", "standing", card.standing),
    heading(card.heading),
    ...(card.sentence.length ? [node("blockquote", "", passage(card.sentence))] : []),
    ...card.lines.map((line) => say(line)),
    ...card.choices.filter(({ pieces }) => pieces.length).map(answer),
    ...(card.busy ? [say(card.busy, "quiet busy")] : []),
    form,
    ...card.choices.filter(({ pieces }) => !pieces.length).map(answer),
    ...card.changes.map(tick),
  ];
}

window.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
  if (target instanceof HTMLTextAreaElement || ctrlKey || metaKey || altKey || repeat) return;
  const chosen = document.querySelector<HTMLElement>(`button[data-key="${CSS.escape(key)}"]`);
  // After this key has gone by, or it would be typed into the box that it opens.
  setTimeout(() => chosen?.click());
});
