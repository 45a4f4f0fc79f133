// Forgiving comparison of typed words with the graph's text.

export function withoutAccents(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "");
}

/** Equal for names that differ only in case, accents, spaces or punctuation. */
export function nameKey(name) {
  const lower = name.toLowerCase();
  return /[^ -~]/.test(lower)
    ? withoutAccents(lower).replace(/[^\p{L}\p{N}]/gu, "")
    : lower.replace(/[\W_]/g, "");
}

/** Whether `word` starts a word of the lower-case `text`: "gan" finds "gans" but not "organ". */
export function startsWord(text, word) {
  for (let place = text.indexOf(word); place >= 0; place = text.indexOf(word, place + 1)) {
    if (place === 0 || !/[a-z0-9]/.test(text[place - 1])) return true;
  }
  return false;
}

/** 0 where `key` is a whole name of the item, 1 where it starts one, 2 inside one, else -1. */
export function nameMatch(item, key) {
  item.keys ??= `\n${[item.label ?? item.title, ...(item.names ?? [])].map(nameKey).join("\n")}\n`;
  if (!item.keys.includes(key)) return -1;
  if (item.keys.includes(`\n${key}\n`)) return 0;
  return item.keys.includes(`\n${key}`) ? 1 : 2;
}
