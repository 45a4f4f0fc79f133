// What is on view. It lives in the URL, so that Back, reloading and links all work.

const SINGLE = ["view", "q", "region", "lit", "paper", "entity", "sparql", "at"];
const REPEATED = ["topic", "is", "range", "around"];

export const NO_FILTERS = { q: "", region: "", lit: "", topic: [], is: [], range: [] };

export const state = {};
/** What the page depends on besides the URL; each number goes up when that thing changes. */
export const revisions = { details: 0, colours: 0, reading: 0 };
const watchers = [];

function readAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  for (const key of SINGLE) state[key] = parameters.get(key) ?? "";
  for (const key of REPEATED) state[key] = [...new Set(parameters.getAll(key))];
}

export function addressOf(view) {
  const pairs = Object.entries(view).flatMap(([key, values]) => [values].flat().map((value) => [key, value]));
  return `#${new URLSearchParams(pairs.filter(([, value]) => value))}`;
}

/** Change the view. `replace` is for steps too small for Back to stop at, such as each typed letter. */
export function go(change, { replace = false } = {}) {
  const address = addressOf({ ...state, ...change });
  if (address === addressOf(state)) return;
  history[replace ? "replaceState" : "pushState"](null, "", address);
  readAddress();
  refresh();
}

/** Run `render` whenever one of the values that `inputs` lists has changed. */
export function watch(inputs, render) {
  watchers.push({ inputs, render, seen: null });
}

export function refresh() {
  for (const watcher of watchers) {
    const inputs = watcher.inputs();
    if (watcher.seen?.every((value, place) => value === inputs[place])) continue;
    watcher.seen = inputs;
    watcher.render();
  }
}

export function revise(what) {
  revisions[what] += 1;
  refresh();
}

/** The list with `item` added, or taken out if it was there. */
export function toggled(list, item) {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

readAddress();
addEventListener("popstate", () => {
  readAddress();
  refresh();
});
