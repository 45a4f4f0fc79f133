// Which names the map shows, and where: themes, then subthemes, then titles as you zoom. None overlap.

import { graph } from "../data/graph.js";
import { briefTitle } from "../ui/references.js";
import { capitalised, shortened } from "../ui/wording.js";
import { lettering } from "./lettering.js";
import { LAND_TINT, mixed } from "./palette.js";
import { shoresOf } from "./shores.js";

const SUBTHEMES_FROM_ZOOM = 1.9;
/** Titles appear once each highlighted paper in view has this many square pixels to itself. */
const ROOM_FOR_TITLES = 6500;
const ROOM_FOR_FULL_TITLES = 20_000;
const TITLES_FROM_ZOOM = 1.6;
/** Before zooming in, titles replace theme names only for a handful of highlighted papers. */
const FEW_PAPERS = 24;
const MOST_TITLES = 100;
const OPEN_TITLE = { size: 13, weight: 650, width: 200 };
const TITLE = { size: 11.5, weight: 480, width: 165, letters: 50 };
const BRIEF_TITLE = { size: 10.5, weight: 480, width: 84, letters: 26 };
const GAP = 1;
/** In widths of the ground that the theme covers. */
const WIDEST_NAME = 2.1;
/** The size of the corner that the zoom buttons cover. */
const CONTROLS = [144, 50];
/** Where a theme's name may go, in its own widths and heights from the theme's heart, best first. */
// biome-ignore format: a short table
const THEME_PLACES = [[0, 0], [0, -0.3], [0, 0.3], [-0.2, 0], [0.2, 0], [0, -0.6], [0, 0.6], [-0.4, 0], [0.4, 0]];
/** Where a title may go around its dot. */
// biome-ignore format: a short table
const TITLE_PLACES = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.8, 1], [-0.8, 1], [0.8, -1], [-0.8, -1]];

class Placement {
  labels = [];

  constructor(camera) {
    this.camera = camera;
    const [width, height] = CONTROLS;
    this.taken = [{ left: camera.width - width, top: camera.height - height, width, height }];
  }

  /** Keep names off these papers' dots. */
  reserve(papers, radius) {
    for (const { x, y } of papers) {
      const [left, top] = [this.camera.screenX(x) - radius, this.camera.screenY(y) - radius];
      this.taken.push({ left, top, width: 2 * radius, height: 2 * radius });
    }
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
      if (this.labels.some(clashes) || this.taken.some(clashes)) continue;
      this.labels.push({ ...letters, left, top, ...owner });
      return;
    }
  }
}

function placeTitle(placement, paper, { camera, palette, radius, open }, brief = false) {
  const strong = paper === open;
  const length = brief ? BRIEF_TITLE : TITLE;
  const style = strong ? { ...length, ...OPEN_TITLE } : length;
  const halo = paper.theme && mixed(palette.of(paper.theme), palette.ground, LAND_TINT);
  const text = briefTitle(paper, style.letters);
  const letters = lettering(text, { ...style, halo, colour: strong ? palette.ink : palette.soft }, palette);
  const [x, y] = [camera.screenX(paper.x), camera.screenY(paper.y)];
  const clear = radius + (strong ? 7 : 4);
  const [across, down] = [letters.width / 2 + clear, letters.height / 2 + clear];
  placement.place(
    letters,
    TITLE_PLACES.map(([right, below]) => [x + right * across, y + below * down]),
    { paper },
  );
}

function placeTheme(placement, theme, { camera, palette, litThemes }, above) {
  // A name grows with the ground that its theme covers on the screen.
  const across = Math.sqrt((theme.papers.length / graph.papers.length) * camera.scaleX * camera.scaleY);
  const size = Math.round(Math.min(above ? 15 : 17, Math.max(10, 7.2 + across / 30)));
  const dimmed = litThemes && !litThemes.has(theme);
  const colour = dimmed
    ? mixed(palette.soft, palette.ground, 0.55)
    : mixed(palette.of(theme), palette.ink, 0.36);
  const halo = dimmed || above ? palette.ground : mixed(palette.of(theme), palette.ground, LAND_TINT);
  const style = { size, weight: dimmed ? 500 : 650, colour, width: size * (above ? 16 : 9.5), halo };
  const letters = lettering(capitalised(shortened(theme.label, 64)), style, palette);
  // A name much wider than its island would seem to belong to the neighbours, so it waits for a closer look.
  if (!above && letters.width > WIDEST_NAME * across) return;
  const [x, y] = [camera.screenX(theme.heart.x), camera.screenY(theme.heart.y)];
  const centres = above
    ? shoresOf(theme, letters, camera)
    : THEME_PLACES.map(([across, down]) => [x + across * letters.width, y + down * letters.height]);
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
  placement.reserve(linked, scene.radius + 2);
  const zoomed = camera.zoom > TITLES_FROM_ZOOM;
  for (const paper of linked) placeTitle(placement, paper, scene, !zoomed);

  const candidates = lit ? visible.filter((paper) => lit.has(paper)) : visible;
  const room = (camera.width * camera.height) / Math.max(1, candidates.length);
  const sparse = camera.width * camera.height >= ROOM_FOR_TITLES * visible.length;
  const few = lit && candidates.length <= FEW_PAPERS;
  // Beside an open paper only its related papers are named, unless there is plenty of room.
  const titled = open
    ? zoomed && room >= 2 * ROOM_FOR_FULL_TITLES
    : few || sparse || (zoomed && room >= ROOM_FOR_TITLES);
  if (titled || sparse) placement.reserve(candidates, scene.radius);

  // On a sparse map every dot matters, so a theme's name goes beside its papers; zoomed in, it gives way.
  const themes = sparse && zoomed ? [] : themesToName(scene);
  const nameThemes = () => {
    for (const theme of themes) placeTheme(placement, theme, scene, sparse);
  };
  if (sparse || !few) nameThemes();
  for (const paper of titled ? candidates : []) {
    if (placement.labels.length >= MOST_TITLES) break;
    if (!linked.includes(paper))
      placeTitle(placement, paper, scene, room < ROOM_FOR_FULL_TITLES / (zoomed ? 2.4 : 1));
  }
  if (few && !sparse) nameThemes();
  return placement.labels;
}
