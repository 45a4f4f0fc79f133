// Light or dark: the system's choice until the reader makes one.

import { revise } from "../state.js";
import { byId } from "../ui/dom.js";
import { recall, remember } from "./storage.js";

const KEY = "paperkg:scheme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply(scheme = recall(KEY)) {
  document.documentElement.dataset.scheme = scheme ?? (systemIsDark.matches ? "dark" : "light");
}

export function startColourScheme() {
  apply();
  systemIsDark.addEventListener("change", () => {
    apply();
    revise("colours");
  });
  byId("scheme").addEventListener("click", () => {
    const other = document.documentElement.dataset.scheme === "dark" ? "light" : "dark";
    remember(KEY, other);
    apply(other);
    revise("colours");
  });
}
