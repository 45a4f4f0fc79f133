// From map coordinates (0 to 1) to pixels and back.

const MARGIN = 0.055;
/** The axes mean nothing, so the map stretches to fill its window, but no further than still looks natural. */
const MOST_STRETCH = 1.55;
const ZOOM_RANGE = [0.7, 200];

export class Camera {
  width = 0;
  height = 0;
  /** The point of the map in the middle of the window. */
  x = 0.5;
  y = 0.5;
  /** 1 shows the whole map. */
  zoom = 1;

  resize(width, height) {
    Object.assign(this, { width, height });
    const [across, down] = [width * (1 - 2 * MARGIN), height * (1 - 2 * MARGIN)];
    this.wholeWidth = Math.min(across, down * MOST_STRETCH);
    this.wholeHeight = Math.min(down, across * MOST_STRETCH);
  }

  get scaleX() {
    return this.wholeWidth * this.zoom;
  }

  get scaleY() {
    return this.wholeHeight * this.zoom;
  }

  screenX(x) {
    return (x - this.x) * this.scaleX + this.width / 2;
  }

  screenY(y) {
    return (y - this.y) * this.scaleY + this.height / 2;
  }

  toMap(left, top) {
    return [(left - this.width / 2) / this.scaleX + this.x, (top - this.height / 2) / this.scaleY + this.y];
  }

  sees({ x, y }, margin = 0) {
    const [left, top] = [this.screenX(x), this.screenY(y)];
    return left >= margin && left <= this.width - margin && top >= margin && top <= this.height - margin;
  }

  /** Go to a view, but never so far that the map is lost. */
  moveTo([x, y, zoom]) {
    const within = (value, [low, high]) => Math.min(high, Math.max(low, value));
    Object.assign(this, { x: within(x, [0, 1]), y: within(y, [0, 1]), zoom: within(zoom, ZOOM_RANGE) });
  }

  pan(right, down) {
    this.moveTo([this.x - right / this.scaleX, this.y - down / this.scaleY, this.zoom]);
  }

  /** Zoom so that the point under (left, top) stays there. */
  zoomBy(factor, left = this.width / 2, top = this.height / 2) {
    const [x, y] = this.toMap(left, top);
    this.moveTo([this.x, this.y, this.zoom * factor]);
    this.pan(left - this.screenX(x), top - this.screenY(y));
  }

  get view() {
    return [this.x, this.y, this.zoom];
  }
}

export const WHOLE_MAP = [0.5, 0.5, 1];

/** The view that shows the bulk of these papers, ignoring a few strays. */
export function viewOf(papers) {
  const extent = (values) => {
    const strays = Math.floor(values.length * 0.06);
    values.sort((a, b) => a - b);
    return [values[strays], values.at(-1 - strays)];
  };
  const [[left, right], [top, bottom]] = [extent(papers.map(({ x }) => x)), extent(papers.map(({ y }) => y))];
  const size = Math.max(right - left, bottom - top, 0.08) * 1.35;
  return size > 0.9 ? WHOLE_MAP : [(left + right) / 2, (top + bottom) / 2, 1 / size];
}
