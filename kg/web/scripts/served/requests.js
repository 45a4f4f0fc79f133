// Asking `kg serve`. A failure becomes an Error whose message can be shown as it is.

export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server does not answer. Start kg serve again, then retry.");
  });
  if (!response.ok)
    throw new Error((await response.text()).trim() || `The server answered ${response.status}.`);
  return response;
}

export function post(path, type, body, accept) {
  return request(path, { method: "POST", headers: { "Content-Type": type, Accept: accept }, body });
}
