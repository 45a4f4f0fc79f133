// Which names the map shows, and where: themes, then subthemes, then titles as you zoom. None overlap.

import { graph } from "../data/graph.js";
import { capitalised, shortened } from "../ui/wording.js";
import { lettering } from "./lettering.js";
import { mixed } from "./palette.js";

const SUBTHEMES_FROM_ZOOM = 1.9;
/** Titles appear once each highlighted paper in view has this many square pixels to itself. */
const ROOM_FOR_TITLES = 5200;
/** Before zooming in, titles replace theme names only for a handful of highlighted papers. */
const FEW_PAPERS = 24;
const MOST_TITLES = 70;
const GAP = 3;
/** Where a theme's name may go, in its own widths and heights from the theme's heart, best first. */
const THEME_PLACES = [
  [0, 0],
  [0, -0.6],
  [0, 0.6],
  [-0.3, 0],
  [0.3, 0],
  [0, -1.1],
  [0, 1.1],
  [-0.5, -0.6],
  [0.5, 0.6],
  [0.5, -0.6],
  [-0.5, 0.6],
];

class Placement {
  labels = [];

  constructor(camera) {
    this.camera = camera;
  }

  /** Put the lettering at the first of these centres that is free. */
  place(letters, centres, owner) {
    const { width, height } = letters;
    for (const [x, y] of centres) {
      // A name near the window's edge slides in rather than being cut.
      const left = Math.max(GAP, Math.min(this.camera.width - width - GAP, x - width / 2));
      const top = Math.max(GAP, Math.min(this.camera.height - height - GAP, y - height / 2));
      const clashes = (other) =>
        left < other.left + other.width + GAP &&
        other.left < left + width + GAP &&
        top < other.top + other.height + GAP &&
        other.top < top + height + GAP;
      if (this.labels.some(clashes)) continue;
      this.labels.push({ ...letters, left, top, ...owner });
      return;
    }
  }
}

function placeTitle(placement, paper, { camera, palette, radius, open }) {
  const strong = paper === open;
  const style = { size: strong ? 13 : 11.5, weight: strong ? 650 : 480, width: strong ? 220 : 165 };
  const text = `${paper.madeUp ? "≈ " : ""}${shortened(paper.title, strong ? 70 : 50)}`;
  const letters = lettering(text, { ...style, colour: strong ? palette.ink : palette.soft }, palette);
  const [x, y] = [camera.screenX(paper.x), camera.screenY(paper.y)];
  const clear = radius + (strong ? 8 : 2);
  const [across, down] = [letters.width / 2 + clear, letters.height / 2 + clear];
  placement.place(
    letters,
    [
      [x, y + down],
      [x, y - down],
      [x + across, y],
      [x - across, y],
    ],
    { paper },
  );
}

function placeTheme(placement, theme, { camera, palette, litThemes }) {
  const largest = (theme.parent?.children ?? graph.themes)[0].papers.length;
  const smallest = camera.width < 560 ? 10.5 : 12;
  const growth = camera.width < 900 ? 2 : 4;
  const size = smallest + Math.round(growth * Math.sqrt(theme.papers.length / largest));
  const dimmed = litThemes && !litThemes.has(theme);
  const colour = dimmed
    ? mixed(palette.soft, palette.ground, 0.55)
    : mixed(palette.of(theme), palette.ink, 0.42);
  const style = { size, weight: dimmed ? 500 : 650, colour, width: size * 10.5 };
  const letters = lettering(capitalised(shortened(theme.label, 64)), style, palette);
  const [x, y] = [camera.screenX(theme.heart.x), camera.screenY(theme.heart.y)];
  const centres = THEME_PLACES.map(([across, down]) => [
    x + across * letters.width,
    y + down * letters.height,
  ]);
  placement.place(letters, centres, { theme });
}

function themesToName({ camera, litThemes }) {
  const zoomed = camera.zoom >= SUBTHEMES_FROM_ZOOM;
  return graph.themes
    .flatMap((theme) => (zoomed && theme.children.length ? theme.children : [theme]))
    .filter((theme) => camera.sees(theme.heart))
    .sort(
      (a, b) => (litThemes ? litThemes.has(b) - litThemes.has(a) : 0) || b.papers.length - a.papers.length,
    );
}

/** Boxes `{left, top, width, height, image}`, each with its `theme` or `paper`. */
export function placeLabels(scene) {
  const { camera, open, lit, visible } = scene;
  const placement = new Placement(camera);
  const linked = open ? [open, ...scene.linked].filter((paper) => camera.sees(paper)) : [];
  for (const paper of linked) placeTitle(placement, paper, scene);

  const candidates = lit ? visible.filter((paper) => lit.has(paper)) : visible;
  const room = (camera.width * camera.height) / Math.max(1, candidates.length);
  const few = candidates.length <= FEW_PAPERS && (lit || !graph.themes.length);
  const titled = few || (room >= ROOM_FOR_TITLES && (camera.zoom > 1.4 || !graph.themes.length));
  const nameThemes = () => {
    for (const theme of themesToName(scene)) placeTheme(placement, theme, scene);
  };
  // Theme names keep their place among the first titles, and give way once there is room for most titles.
  const givingWay = titled && (few || room >= 2.5 * ROOM_FOR_TITLES);
  if (!givingWay) nameThemes();
  for (const paper of titled ? candidates : []) {
    if (placement.labels.length >= MOST_TITLES) break;
    if (!linked.includes(paper)) placeTitle(placement, paper, scene);
  }
  if (givingWay && camera.zoom < SUBTHEMES_FROM_ZOOM) nameThemes();
  return placement.labels;
}
