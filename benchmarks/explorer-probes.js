// biome-ignore-all lint/correctness/noUnusedVariables: explorer.py calls these inside the page

const PANNING_MILLISECONDS = 2000;

function nextFrame() {
  return new Promise(requestAnimationFrame);
}

/** Seconds from navigation to "usable" and to "complete". A blank page is both once it has loaded. */
function stages() {
  const loaded = performance.getEntriesByType("navigation")[0].domComplete;
  return ["usable", "complete"].map(
    (name) => (performance.getEntriesByName(name)[0]?.startTime ?? loaded) / 1000,
  );
}

/** Frames a second while the pointer, pressed at (x, y), moves in a circle. */
async function panning(x, y) {
  const map = document.getElementById("map");
  const start = await nextFrame();
  let frames = 0;
  let now = start;
  while (now - start < PANNING_MILLISECONDS) {
    frames += 1;
    const point = { clientX: x + 90 * Math.sin(frames / 9), clientY: y + 90 - 90 * Math.cos(frames / 9) };
    map.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...point }));
    now = await nextFrame();
  }
  if (document.getElementById("search") && !(await movedCamera())) throw new Error("The map did not pan.");
  return (1000 * frames) / (now - start);
}

/** Whether one more step of the pointer moves the map, so that the frames were not those of a still page. */
async function movedCamera() {
  const { camera, canvas } = await import("kg/map/stage.js");
  const before = camera.view.join();
  canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX: 800, clientY: 450 }));
  return camera.view.join() !== before;
}

/** Seconds from typing until the papers and the suggestions are painted. */
async function searching(text) {
  const box = document.getElementById("search");
  if (!box) return 0;
  const start = performance.now();
  box.focus();
  box.value = text;
  box.dispatchEvent(new Event("input"));
  while (!location.hash.includes(text)) await nextFrame();
  await nextFrame();
  return (performance.now() - start) / 1000;
}
