// Builds elements. Strings only ever become text, so no name can turn into markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/** What each element does about each type of event. @type {WeakMap<EventTarget, Record<string, Function>>} */
const handlers = new WeakMap();
/** Buttons and forms that are still carrying out their last press. @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/** @this {Element} @param {Event} event */
function handle(event) {
  const press = event.type === "click" || event.type === "submit";
  if (press && busy.has(this)) return event.preventDefault();
  const done = handlers.get(this)?.[event.type]?.(event);
  if (!press || !(done instanceof Promise)) return;
  busy.add(this);
  done.finally(() => busy.delete(this));
}

/** @param {Element} element @param {Record<string, Function>} wanted */
function listen(element, wanted) {
  handlers.set(element, wanted);
  for (const type in wanted) element.addEventListener(type, handle);
}

/**
 * `onX` adds a listener, `vars` sets CSS variables, and the rest are attributes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, any>} props @param {Child[]} children
 */
function dress(element, props, children) {
  /** @type {Record<string, Function>} */
  const wanted = {};
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) wanted[name.slice(2)] = value;
    else if (name === "vars")
      for (const key in value) element.style.setProperty(`--${key}`, value[key]);
    else if (name.startsWith("aria-") && typeof value === "boolean")
      element.setAttribute(name, `${value}`);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  listen(element, wanted);
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  const kept = children.flat(2).filter((child) => child !== false && child != null && child !== "");
  return kept.map((child) => (child instanceof Node ? child : new Text(String(child))));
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
 * Make what is in `parent` match `children`, keeping each node that has the same tag and `data-key`,
 * and so its focus, scroll and half-typed text. The new nodes may be thrown away, so a handler
 * must find its element in the event. A node that is in `parent` already is left as it is.
 * @param {Element} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  reconcile(parent, nodes(children));
}

/** @param {Element} parent @param {Node[]} wanted */
function reconcile(parent, wanted) {
  const staying = new Set(wanted);
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of [...parent.childNodes].reverse()) {
    if (staying.has(old)) continue;
    const alike = spare.get(kindOf(old)) ?? [];
    spare.set(kindOf(old), alike);
    alike.push(old);
  }
  const kept = wanted.map((node) => {
    const lasting = node.parentNode === parent || node.nodeName.includes("-");
    const old = lasting ? undefined : spare.get(kindOf(node))?.pop();
    return old ? morph(old, node) : node;
  });
  for (const old of [...spare.values()].flat()) old.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} node */
function kindOf(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : "";
}

/** @param {Node} old @param {Node} fresh */
function morph(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement) || !(fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether details are open is the reader's affair.
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  listen(old, handlers.get(fresh) ?? {});
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  reconcile(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = chosen;
  if (old instanceof HTMLInputElement) old.checked = old.defaultChecked;
  return old;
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
