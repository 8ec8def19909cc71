// Talking to the server. Every request carries a key: the host's, or one seat's.

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const AWAY = [502, 503, 504]; // What a proxy says of a server that is restarting.
const UNREACHABLE = "The server cannot be reached. Is Full Steam still running?";

export class Refusal extends Error {
  /** @param {string} cause @param {number} status @param {string} [rule] The rule that forbids it. */
  constructor(cause, status, rule) {
    super(cause);
    this.status = status;
    this.rule = rule;
  }
}

export class Api {
  /** @param {string} key */
  constructor(key) {
    this.key = key;
  }

  /** @param {string} method @param {string} path @param {unknown} [body] A file, or anything JSON. */
  async fetch(method, path, body) {
    const response = await fetch(`/api/${path}`, {
      method,
      headers: { authorization: `Bearer ${this.key}` },
      body: body instanceof Blob ? body : JSON.stringify(body),
    }).catch(() => {
      throw new Refusal(UNREACHABLE, 0);
    });
    if (response.ok) return response;
    if (AWAY.includes(response.status)) throw new Refusal(UNREACHABLE, 0);
    const { error, rule } = await response.json().catch(() => ({ error: response.statusText }));
    throw new Refusal(error, response.status, rule);
  }

  /** @param {string} path @returns {Promise<any>} */
  async get(path) {
    return (await this.fetch("GET", path)).json();
  }

  /** @param {string} path @param {unknown} [body] @returns {Promise<any>} */
  async post(path, body) {
    return (await this.fetch("POST", path, body)).json();
  }

  /** Save a reply as the file that it names. @param {string} path @param {unknown} [body] */
  async download(path, body) {
    const response = await this.fetch(body === undefined ? "GET" : "POST", path, body);
    const name = response.headers.get("content-disposition")?.split("''")[1] ?? "download";
    saveAs(await response.blob(), decodeURIComponent(name));
  }
}

/**
 * With the key in a link, if there is one; else as the host, which is allowed at the server's own
 * machine and on a phone that has scanned the lobby's code.
 * @param {URLSearchParams} query @param {{ remember?: boolean }} options
 */
export async function connect(query, { remember = false } = {}) {
  const given = query.get("key")?.replace(/[^\w-]+$/, ""); // It may have ended a sentence.
  if (given && remember) localStorage.setItem("host-key", given);
  // The host's own machine can always ask, so it never relies on a key that may have been cancelled.
  const isLocal = LOOPBACK.includes(location.hostname) && location.protocol === "http:";
  const kept = isLocal ? null : localStorage.getItem("host-key");
  return new Api(given ?? kept ?? (await new Api("").post("host")).key);
}

/** Hand a file to the browser's downloads. @param {Blob} file @param {string} name */
export function saveAs(file, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
