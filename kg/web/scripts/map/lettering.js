// Drawing a name once, with its halo, so that each frame only has to copy it.

const HALO = 4;
/** More than several screens of titles; beyond it the cache starts again. */
const MOST_CACHED = 1200;
const cache = new Map();
const ruler = document.createElement("canvas").getContext("2d");

export function forgetLettering() {
  cache.clear();
}

function wrapped(text, width) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = lines.length ? `${lines.at(-1)} ${word}` : "";
    if (longer && ruler.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** As few lines as fit the width, made about equally long. */
function balanced(text, width) {
  let lines = wrapped(text, width);
  for (let narrower = width * 0.92; lines.length > 1 && narrower > width / 2; narrower *= 0.92) {
    const tighter = wrapped(text, narrower);
    if (tighter.length > lines.length) break;
    lines = tighter;
  }
  return lines;
}

/** `{width, height, lineWidths, image()}` in CSS pixels. Most names are measured and find no room, so drawing waits. */
export function lettering(text, { size, weight, colour, width: room, halo }, palette) {
  const key = `${size} ${weight} ${colour} ${room} ${text}`;
  if (cache.has(key)) return cache.get(key);
  if (cache.size > MOST_CACHED) cache.clear();
  const font = `${weight} ${size}px ${palette.font}`;
  ruler.font = font;
  const lines = balanced(text, room);
  const lineHeight = Math.round(size * 1.2);
  const lineWidths = lines.map((line) => ruler.measureText(line).width);
  const width = Math.ceil(Math.max(...lineWidths) + 2 * HALO);
  const height = Math.ceil(lines.length * lineHeight + 1.5 * HALO);
  let canvas;
  const image = () => {
    if (canvas) return canvas;
    canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [width, height].map((side) => Math.ceil(side * devicePixelRatio));
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(context, {
      fillStyle: colour,
      strokeStyle: halo ?? palette.ground,
      lineWidth: HALO,
    });
    for (const paint of ["strokeText", "fillText"]) {
      for (const [row, line] of lines.entries())
        context[paint](line, width / 2, 0.75 * HALO + (row + 0.55) * lineHeight);
    }
    return canvas;
  };
  cache.set(key, { width, height, lineWidths, image });
  return cache.get(key);
}
