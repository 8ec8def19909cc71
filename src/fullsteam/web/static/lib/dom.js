// Builds elements. Strings only ever become text, so no name can turn into markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/**
 * `onX` adds a listener, `vars` sets CSS variables, and the rest are attributes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, any>} props @param {Child[]} children
 */
function dress(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "vars")
      for (const key in value) element.style.setProperty(`--${key}`, value[key]);
    else if (name.startsWith("aria-") && typeof value === "boolean")
      element.setAttribute(name, `${value}`);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  const kept = children.flat(2).filter((child) => child !== false && child != null && child !== "");
  return kept.map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, any>} props @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return dress(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Record<string, any>} props @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Record<string, any>} props */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/**
 * Replace what is in `parent`, keeping the keyboard, and whatever it has half typed, on the control
 * with the same `data-key`. Among several, as in a list of like entries, it keeps its place.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  const was = document.activeElement;
  const key = parent.contains(was) && was?.getAttribute("data-key");
  const alike = () => (key ? [...parent.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)] : []);
  const place = was ? alike().indexOf(was) : -1;
  const typed = isText(was) && was.value !== was.defaultValue ? was.value : null;
  parent.replaceChildren(...nodes(children));
  const same = alike()[place];
  if (isText(same) && typed !== null) same.value = typed;
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
  if (isText(same) && isText(was)) same.setSelectionRange(was.selectionStart, was.selectionEnd);
}

/** @param {unknown} control @returns {control is HTMLInputElement | HTMLTextAreaElement} */
function isText(control) {
  return (
    control instanceof HTMLTextAreaElement ||
    (control instanceof HTMLInputElement && control.type === "text")
  );
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fill `parent` afresh only if `facts` have changed, so that what is half typed in it survives.
 * @param {Element} parent @param {unknown} facts @param {() => Child} draw
 */
export function fillIfChanged(parent, facts, draw) {
  const signature = JSON.stringify(facts);
  if (drawnFrom.get(parent) === signature) return;
  drawnFrom.set(parent, signature);
  fill(parent, draw());
}

/** @param {string} id An id such as `rocket-corps`, as words. */
export function words(id) {
  const spaced = id.replace(/[-_]/g, " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
