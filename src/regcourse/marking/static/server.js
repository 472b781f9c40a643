// Talks to the server.

const token = new URLSearchParams(location.search).get("token");
const PATIENCE_MS = 30_000;

export const visitor = { tab: Math.random().toString(36).slice(2), marker: "", names: "" };

/** The server understood, and said no. Any other error means that it could not be asked. */
export class Refused extends Error {
  constructor(status, details) {
    super(details.message);
    this.isClash = status === 409;
    this.canReplace = details.can_replace;
  }
}

async function request(path, options = {}) {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries(visitor)) if (value) url.searchParams.set(name, value);
  const headers = { Authorization: `token ${token}` };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(url, { headers, signal, ...options }).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.ok) return response;
  if ([409, 422].includes(response.status)) throw new Refused(response.status, await response.json());
  throw new Error(await response.text());
}

/** `place` is as in the address bar, such as "#answer?question=units". */
export async function fetchScreen(place) {
  const template = document.createElement("template");
  template.innerHTML = await (await request(`/screen/${place.slice(1)}`)).text();
  return template.content;
}

export async function send(kind, form) {
  return (await request(`/save/${kind}`, { method: "POST", body: JSON.stringify(form) })).json();
}

export async function fileAddress(student, number) {
  const response = await request(`/file?${new URLSearchParams({ student, number })}`);
  return URL.createObjectURL(await response.blob());
}

export function leave() {
  request("/leave", { method: "POST", keepalive: true }).catch(() => {});
}
