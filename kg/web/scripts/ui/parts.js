// Small pieces of interface that know nothing about the graph.

import { byId, el, icon } from "./dom.js";
import { number } from "./wording.js";

const TOAST_MILLISECONDS = 2600;
let toastTimer;

export function button(label, onclick, { symbol, kind = "plain", ...attributes } = {}) {
  return el(
    `button.button.${kind}`,
    { type: "button", onclick, ...attributes },
    symbol && icon(symbol),
    label,
  );
}

export function iconButton(symbol, label, onclick, attributes) {
  const named = { type: "button", "aria-label": label, title: label };
  return el("button.icon-button", { ...named, onclick, ...attributes }, icon(symbol));
}

/** A titled part of a panel; nothing at all if it has no content. */
export function section(title, note, ...content) {
  if (!content.flat().some(Boolean)) return null;
  return el("section.section", {}, el("h3", {}, title, note && el("small", {}, note)), content);
}

export function emptyState(title, advice, ...actions) {
  const row = el("div.row", {}, actions);
  return el("div.empty", {}, el("h2", {}, title), el("p", {}, advice), row);
}

export function notStated() {
  return el("span.not-stated", {}, "not stated");
}

/** The first few items in `container`, and a button after it that adds `step` more at a time. */
export function paged(container, items, render, first, step = 30) {
  let shown = 0;
  const more = button("", () => show(step)[0]?.querySelector("a")?.focus({ preventScroll: true }), {
    kind: "more",
  });
  function show(count) {
    const added = items.slice(shown, shown + count).map((item) => render(item));
    container.append(...added);
    shown += added.length;
    const left = items.length - shown;
    more.hidden = left === 0;
    more.textContent = left > step ? `Show ${step} more of ${number(left)}` : `Show ${left} more`;
    return added;
  }
  show(first);
  return [container, more];
}

export function toast(message) {
  const box = byId("toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MILLISECONDS);
}

export function saveFile(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    toast("The browser refused to copy. Select the text and copy it yourself.");
  }
}

/** A link that leaves the page, or null unless the address is http(s). */
export function outsideLink(label, address) {
  if (!/^https?:\/\/\S/i.test(address)) return null;
  return el(
    "a.button.plain",
    { href: address, target: "_blank", rel: "noopener noreferrer" },
    label,
    icon("out"),
  );
}
