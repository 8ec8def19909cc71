// What this browser remembers: preferences, what it has been told, and orders half made up.

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise, storage = localStorage) {
  return JSON.parse(storage.getItem(`fullsteam.${key}`) ?? "null") ?? otherwise;
}

/** @param {string} key @param {unknown} value */
export function remember(key, value, storage = localStorage) {
  storage.setItem(`fullsteam.${key}`, JSON.stringify(value));
}
