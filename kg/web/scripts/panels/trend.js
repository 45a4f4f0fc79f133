// A trend by year. Pooled shares mislead when venues come and go, so each venue is compared only with
// itself, and the summary only counts venues that are present in both periods.

import { graph } from "../data/graph.js";
import { el } from "../ui/dom.js";
import { section } from "../ui/parts.js";
import { counted, number, percent } from "../ui/wording.js";

const MOST_VENUES = 4;
/** As many bars as have room for their counts. */
const MOST_YEARS = 8;

/** For each venue, its [year, {hits, all}] in order of year. */
function countsByVenue(papers) {
  const venues = new Map();
  for (const paper of graph.papers.filter(({ year }) => year)) {
    if (!venues.has(paper.venue)) venues.set(paper.venue, new Map());
    const years = venues.get(paper.venue);
    const { hits, all } = years.get(paper.year) ?? { hits: 0, all: 0 };
    years.set(paper.year, { hits: hits + papers.has(paper), all: all + 1 });
  }
  return [...venues].map(([name, years]) => ({ name, years: [...years].sort(([a], [b]) => a - b) }));
}

function total(years, what) {
  return years.reduce((sum, [, counts]) => sum + counts[what], 0);
}

function summary(venues) {
  const years = [...new Set(venues.flatMap((venue) => venue.years.map(([year]) => year)))].sort(
    (a, b) => a - b,
  );
  const periods = [years.slice(0, years.length >> 1), years.slice(years.length >> 1)];
  const during = (venue, period) => venue.years.filter(([year]) => period.includes(year));
  const inBoth = venues.filter((venue) => periods.every((period) => during(venue, period).length));
  if (!inBoth.length) return null;
  const [before, after] = periods.map((period) => {
    const counts = inBoth.flatMap((venue) => during(venue, period));
    const [hits, all] = [total(counts, "hits"), total(counts, "all")];
    const name = [...new Set([period[0], period.at(-1)])].join("–");
    return `${percent(hits, all)} in ${name} (${number(hits)} of ${number(all)})`;
  });
  const basis = inBoth.some((venue) => venue.name)
    ? `, at the ${counted(inBoth.length, "venue")} present in both periods`
    : "";
  return el("p.trend-summary", {}, `From ${before} to ${after}${basis}.`);
}

function chart({ name, years }, highest) {
  const bar = ([year, { hits, all }]) =>
    el(
      "li",
      { title: `${number(hits)} of ${counted(all, "paper")}`, "--height": hits / all / highest },
      el("b", {}, percent(hits, all)),
      el("i"),
      el("span", {}, year),
      el("small", {}, `${hits}/${all}`),
    );
  return el(
    "figure.trend",
    {},
    el("figcaption", {}, name || "Venue not stated"),
    el("ol", {}, years.slice(-MOST_YEARS).map(bar)),
  );
}

/** Null where there are no years to compare. */
export function trend(papers) {
  const venues = countsByVenue(papers);
  const comparable = venues.filter((venue) => venue.years.length > 1);
  const charted = comparable
    .filter((venue) => total(venue.years, "hits"))
    .sort((a, b) => total(b.years, "hits") - total(a.years, "hits"))
    .slice(0, MOST_VENUES);
  if (!charted.length) return null;
  const highest = Math.max(...charted.flatMap(({ years }) => years.map(([, { hits, all }]) => hits / all)));
  const compared = comparable.reduce((sum, venue) => sum + total(venue.years, "hits"), 0);
  const leftOut = `Left out: ${counted(papers.size - compared, "paper")} with no year, or from a venue that is here for one year only.`;
  return section(
    "Trend",
    "share of each venue's papers",
    summary(comparable),
    el(
      "div.trends",
      {},
      charted.map((venue) => chart(venue, highest)),
    ),
    compared < papers.size && el("p.hint", {}, leftOut),
  );
}
