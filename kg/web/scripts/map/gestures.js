// Mouse, touch and keyboard on the map, turned into what they mean.

/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 5;
const KEY_PAN = 70;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_KEYS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

function listenToPointers(canvas, map) {
  const pointers = new Map();
  let press = null;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const point = [event.offsetX, event.offsetY];
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    const alone = pointers.size === 1;
    press = { start: point, moved: !alone, selecting: alone && (event.shiftKey || map.isSelecting()) };
  });
  canvas.addEventListener("pointermove", (event) => {
    const point = [event.offsetX, event.offsetY];
    const before = pointers.get(event.pointerId);
    if (!before) return map.hover(point);
    press.moved ||= Math.hypot(point[0] - press.start[0], point[1] - press.start[1]) > CLICK_SLACK;
    if (!press.moved) return;
    pointers.set(event.pointerId, point);
    if (press.selecting) return map.drawRegion(press.start, point);
    const other = [...pointers.values()].find((finger) => finger !== point);
    if (!other) return map.pan(point[0] - before[0], point[1] - before[1]);
    const apart = (finger) => Math.hypot(finger[0] - other[0], finger[1] - other[1]) || 1;
    map.zoom(apart(point) / apart(before), ...other);
  });
  const release = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    if (press.moved && press.selecting) map.selectRegion();
    else if (!press.moved && event.type === "pointerup") map.click(press.start, event.pointerType);
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => map.hover(null));
}

/** `map` has pan, zoom, reset, hover, click, drawRegion, selectRegion and isSelecting. */
export function listenToGestures(canvas, map) {
  listenToPointers(canvas, map);
  const onWheel = (event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as a wheel with Ctrl, in much smaller steps; some wheels count in lines.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    map.zoom(Math.exp(-Math.max(-300, Math.min(300, pixels)) / 450), event.offsetX, event.offsetY);
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) map.pan(...ARROWS[event.key].map((step) => step * KEY_PAN));
    else if (event.key in ZOOM_KEYS) map.zoom(ZOOM_KEYS[event.key]);
    else if (event.key === "0") map.reset();
    else return;
    event.preventDefault();
  });
}
