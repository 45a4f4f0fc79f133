// Giving each theme one of a few colours that colour-blind readers can tell apart. There are more themes
// than colours, so those that share one lie far apart on the map, and names always go with them.

import { cssColour } from "../ui/dom.js";

/** `--theme-0` and so on in tokens.css. */
const COLOURS = 9;
/** How much of its theme's colour the land has. */
export const LAND_TINT = 0.12;

function centre({ papers }) {
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  return [median(papers.map((paper) => paper.x)), median(papers.map((paper) => paper.y))];
}

export function colourThemes(themes) {
  const centresByColour = Array.from({ length: COLOURS }, () => []);
  for (const theme of themes) {
    const [x, y] = centre(theme);
    const room = centresByColour.map((taken) =>
      Math.min(2, ...taken.map(([a, b]) => Math.hypot(a - x, b - y))),
    );
    theme.colour = room.indexOf(Math.max(...room));
    centresByColour[theme.colour].push([x, y]);
    for (const child of theme.children) child.colour = theme.colour;
  }
}

/** The colours of the current scheme, for the canvas. */
export function readPalette() {
  const themes = Array.from({ length: COLOURS }, (_, colour) => cssColour(`theme-${colour}`));
  const none = cssColour("no-theme");
  return {
    of: (theme) => (theme ? themes[theme.colour] : none),
    ground: cssColour("ground"),
    ink: cssColour("ink"),
    soft: cssColour("ink-soft"),
    faded: cssColour("faded"),
    accent: cssColour("accent"),
    font: getComputedStyle(document.body).fontFamily,
  };
}

/** `share` of the colour `a` and the rest of `b`, both written as #rrggbb. */
export function mixed(a, b, share) {
  const channel = (colour, place) => Number.parseInt(colour.slice(place, place + 2), 16);
  const channels = [1, 3, 5].map((place) =>
    Math.round(channel(a, place) * share + channel(b, place) * (1 - share)),
  );
  return `rgb(${channels.join(" ")})`;
}
