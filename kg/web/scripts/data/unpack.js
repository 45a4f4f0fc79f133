// Reading the gzipped JSON that the page carries in its data blocks.

function decodeBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
  return bytes;
}

export function unpack(block) {
  const packed = new Response(decodeBase64(block.textContent));
  block.remove();
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).json();
}
