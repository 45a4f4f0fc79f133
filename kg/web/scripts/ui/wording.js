// Numbers and the graph's vocabulary, as the page words them.

/** In the order of `kg.records`, which the packed graph refers to by position. */
export const TYPES = ["technique", "dataset", "task", "concept", "metric"];
export const ROLES = ["proposes", "compares", "studies", "uses", "mentions"];

export const ROLE_TITLES = {
  proposes: "Proposes",
  compares: "Compares with",
  studies: "Studies",
  uses: "Uses",
  mentions: "Only mentions",
};

const NUMBERS = new Intl.NumberFormat("en");

export function number(value) {
  return NUMBERS.format(value);
}

export function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function percent(part, whole) {
  const share = (100 * part) / whole;
  return `${share.toFixed(share > 0 && share < 10 ? 1 : 0)}%`;
}

/** Abstracts leave much unsaid, so every aggregate says how many of them it rests on. */
export function coverage(part, whole, type) {
  return `${number(part)} of ${counted(whole, "abstract")} ${part === 1 ? "names" : "name"} a ${type}`;
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function shortened(text, length) {
  const letters = Array.from(text);
  if (letters.length <= length) return text;
  const start = letters.slice(0, length).join("");
  const lastSpace = start.lastIndexOf(" ");
  return `${(lastSpace > length * 0.6 ? start.slice(0, lastSpace) : start).replace(/[\s,:;]+$/, "")}…`;
}
