/** The panel builds nodes and never parses HTML, so a draft's words stay text. */

import type { PanelRequest } from "./messages";

declare function acquireVsCodeApi(): { postMessage(request: PanelRequest): void };
export const extension = acquireVsCodeApi();

export type Child = Node | string;

export function node(tag: string, className: string, ...children: Child[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function shape(tag: string, attributes: Record<string, string | number>, ...children: Child[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function button(className: string, action: PanelRequest | (() => void), ...children: Child[]): HTMLElement {
  const element = node("button", className, ...children);
  element.onclick = typeof action === "function" ? action : () => extension.postMessage(action);
  return element;
}

export const say = (text: string, className = "") => node("p", className, text);
export const heading = (text: string) => node("h2", "", text);

export function section(title: string, children: Child[]): Child[] {
  return children.length ? [heading(title), ...children] : [];
}
