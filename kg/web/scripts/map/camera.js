// From map coordinates (0 to 1) to pixels and back.

/** The axes mean nothing, so the map stretches to fill its window, but no further than still looks natural. */
const MOST_STRETCH = 1.35;
const ZOOM_RANGE = [0.7, 200];

/** [low, high] of these papers along an axis, ignoring the outermost `strays` share at each end. */
function extent(papers, axis, strays = 0) {
  const values = Float64Array.from(papers, (paper) => paper[axis]).sort();
  const skipped = Math.floor(values.length * strays);
  return values.length ? [values[skipped], values.at(-1 - skipped)] : [0, 1];
}

export class Camera {
  width = 0;
  height = 0;
  /** The point of the map in the middle of the window. */
  x = 0.5;
  y = 0.5;
  /** 1 shows the whole map. */
  zoom = 1;

  /** Take the extent of these papers, with a margin in map coordinates, as the whole map. */
  frame(papers, margin) {
    const [[left, right], [top, bottom]] = [extent(papers, "x"), extent(papers, "y")];
    this.span = [right - left, bottom - top].map((length) => Math.max(length, 0.4) + 2 * margin);
    this.whole = [(left + right) / 2, (top + bottom) / 2, 1];
    this.moveTo(this.whole);
  }

  resize(width, height) {
    Object.assign(this, { width, height });
    const [across, down] = [(width * 0.96) / this.span[0], (height * 0.94) / this.span[1]];
    this.wholeWidth = Math.min(across, down * MOST_STRETCH);
    this.wholeHeight = Math.min(down, across * MOST_STRETCH);
  }

  /** The view that shows the bulk of these papers, ignoring a few strays. */
  viewOf(papers, mostZoom) {
    const [[left, right], [top, bottom]] = [extent(papers, "x", 0.05), extent(papers, "y", 0.05)];
    const zoom = Math.min(
      mostZoom,
      0.62 * Math.min(this.span[0] / (right - left), this.span[1] / (bottom - top)),
    );
    return zoom < 1.15 ? this.whole : [(left + right) / 2, (top + bottom) / 2, zoom];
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
