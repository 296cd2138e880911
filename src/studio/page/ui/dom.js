// Describes elements, and brings the document into line with a description. Elements that stay are
// kept, so that focus, hover and scrolling survive live updates. A string only ever becomes text.

/**
 * Attributes, but for `key` (identity among siblings), `on…` (listeners), `style` (properties),
 * `value` and `checked`.
 * @typedef {Record<string, unknown>} Props
 * @typedef {{selector: string, tag: string, props: Props, children: Part[]}} Shape
 * @typedef {Shape | Element | string} Part An element is placed as it is.
 * @typedef {Part | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Shape>} */
const shapes = new WeakMap();

/** Fields that hold typing which has not been committed. @type {WeakSet<EventTarget>} */
const typedIn = new WeakSet();
document.addEventListener("input", ({ target }) => target && typedIn.add(target), true);
for (const type of ["change", "focusout"]) {
  document.addEventListener(type, ({ target }) => target && typedIn.delete(target), true);
}

/** @param {EventTarget} field */
export function hasUncommittedText(field) {
  return typedIn.has(field);
}

/** Puts back what a field showed before it was typed in. @param {HTMLElement} field */
export function abandonText(field) {
  const shape = shapes.get(field);
  if (shape && typedIn.delete(field)) showValue(/** @type {HTMLInputElement} */ (field), shape);
}

/** @param {HTMLInputElement} field @param {Shape} shape */
function showValue(field, { props }) {
  if (!("value" in props) || field.value === String(props.value)) return;
  field.value = String(props.value);
  // A new value loses the selection, and typing would then be added to its end.
  if (field === document.activeElement && field.type === "text") field.select();
}

/** @param {Child[]} children @returns {Part[]} */
function flatten(children) {
  return children.flat(3).flatMap((child) => {
    if (child === false || child === null || child === undefined || child === "") return [];
    return typeof child === "number" ? String(child) : child;
  });
}

/**
 * @param {string} selector A tag and its classes, such as "button.icon.quiet".
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {Shape}
 */
export function h(selector, props, ...children) {
  const [tag, ...fixed] = selector.split(".");
  const names = [...fixed, props?.class].filter(Boolean).join(" ") || undefined;
  return { selector, tag, props: { ...props, class: names }, children: flatten(children) };
}

/** The names whose values are true, for `class`. @param {Record<string, unknown>} flags */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** @param {Event} event */
function dispatch(event) {
  const listener = shapes.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`];
  if (typeof listener === "function") listener(event);
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
  if (name === "key" || name === "value" || name === "checked") return;
  if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), dispatch);
  } else if (name === "style") {
    const { style } = /** @type {HTMLElement} */ (element);
    for (const [property, text] of Object.entries(value ?? {})) style.setProperty(property, text);
  } else if (value === undefined || value === null) {
    element.removeAttribute(name);
  } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else {
    element.setAttribute(name, String(value));
  }
}

/** @param {Element} element @param {Shape} shape */
function update(element, shape) {
  const before = shapes.get(element)?.props ?? {};
  const { props } = shape;
  shapes.set(element, shape);
  for (const name in { ...before, ...props }) {
    if (before[name] !== props[name]) setProp(element, name, props[name]);
  }
  render(element, shape.children);

  const field = /** @type {HTMLInputElement} */ (element);
  if ("checked" in props) field.checked = Boolean(props.checked);
  if (!typedIn.has(field)) showValue(field, shape);
}

/** Gives each shape among siblings a name that is the same from one rendering to the next. */
function namer() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return (/** @type {Shape | undefined} */ shape) => {
    const kind = shape ? `${shape.tag} ${shape.props.key ?? shape.selector}` : "text";
    const index = counts.get(kind) ?? 0;
    counts.set(kind, index + 1);
    return `${kind} ${index}`;
  };
}

/** @param {Element} parent @param {Shape} shape */
function create(parent, { tag }) {
  const drawn = tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** Makes these the children of `parent`. @param {Element} parent @param {Child[]} children */
export function render(parent, ...children) {
  const nameOld = namer();
  const nameNew = namer();
  const old = [...parent.childNodes];
  const reusable = new Map(
    old
      .filter((node) => node instanceof Text || shapes.has(node))
      .map((node) => [nameOld(shapes.get(node)), node]),
  );
  const nodes = flatten(children).map((part) => {
    if (part instanceof Element) return part;
    if (typeof part === "string") {
      const text = reusable.get(nameNew(undefined)) ?? new Text();
      if (text.nodeValue !== part) text.nodeValue = part;
      return text;
    }
    const element = /** @type {Element} */ (reusable.get(nameNew(part)) ?? create(parent, part));
    update(element, part);
    return element;
  });

  const kept = new Set(nodes);
  for (const node of old) if (!kept.has(node)) node.remove();
  arrange(parent, nodes);
}

/**
 * Moving an element would take its focus, so the others move around that one.
 * @param {Element} parent @param {ChildNode[]} nodes
 */
function arrange(parent, nodes) {
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || (node.parentNode === parent && node.contains(document.activeElement))) {
      next = node.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
}
