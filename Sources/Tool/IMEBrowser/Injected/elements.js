/* exported ElementFinder, isShown, textOf, centreOf */

/** Finds elements in every document and shadow root that it is told of, and notices when any of them changes. */
class ElementFinder {
  /** @param {() => void} onChange */
  constructor(onChange) {
    /** @type {Set<Document | ShadowRoot>} */
    this.known = new Set();
    this.observer = new MutationObserver(onChange);
  }

  /** @param {Document | ShadowRoot} root */
  add(root) {
    this.known.add(root);
    this.observer.observe(root, {subtree: true, childList: true, characterData: true, attributes: true});
  }

  /** Shadow roots that are written in HTML come without a call to attachShadow. */
  addDeclaredRoots() {
    for (const root of this.known) {
      for (const element of root.querySelectorAll("*")) if (element.shadowRoot) this.add(element.shadowRoot);
    }
  }

  get roots() { return [...this.known].filter(root => "host" in root ? root.isConnected : root.defaultView); }

  /**
   * As in `my-search li`, a space may also lead into a shadow root.
   * @param {string} selector
   * @returns {Element[]}
   */
  all(selector) {
    const roots = this.roots;
    const found = roots.flatMap(root => [...root.querySelectorAll(selector)]);
    if (found.length || roots.length === 1 || /[,"'(]/.test(selector)) return found;
    for (const space of selector.matchAll(/(?<![>+~\\\s])\s+(?![>+~\s])/g)) {
      const outer = selector.slice(0, space.index);
      const inner = selector.slice(space.index);
      if (!outer || !inner.trim()) continue;
      found.push(...roots.flatMap(root =>
        "host" in root && root.host.closest(outer) ? [...root.querySelectorAll(inner)] : []));
      if (found.length) break;
    }
    return found;
  }
}

/** @param {Element} element */
const windowOf = element => element.ownerDocument.defaultView ?? window;

/**
 * The parent as it is laid out, through slots and shadow roots.
 * @param {Element} element
 * @returns {Element?}
 */
const layoutParent = element =>
  element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot?} */ (element.parentNode)?.host ?? null;

/**
 * False if it is hidden, transparent, flat, clipped away or off screen. What scrolling would reach counts as shown.
 * @param {Element} element @returns {boolean}
 */
function isShown(element) {
  const view = windowOf(element);
  if (!element.checkVisibility({visibilityProperty: true, opacityProperty: true})) {
    return view.getComputedStyle(element).display === "contents" && [...element.children].some(isShown);
  }
  let box = element.getBoundingClientRect();
  let {position, overflowY} = view.getComputedStyle(element);
  if (box.width < 2 || box.height < 2) return overflowY === "visible" && [...element.children].some(isShown);
  const {body, documentElement} = element.ownerDocument;
  for (let parent = layoutParent(element); parent && position !== "fixed"; parent = layoutParent(parent)) {
    if (parent === body || parent === documentElement) break;
    const style = view.getComputedStyle(parent);
    if (position === "absolute" && style.position === "static" && style.transform === "none") continue;
    ({position, overflowY} = style);
    if (overflowY === "visible" || style.display === "contents" || style.display === "inline") continue;
    const clip = parent.getBoundingClientRect();
    if (clip.width < 2 || parent.clientHeight < 2) return false;
    if (overflowY === "auto" || overflowY === "scroll") box = clip;
    if (box.bottom <= clip.top || box.top >= clip.bottom || box.right <= clip.left || box.left >= clip.right) {
      return false;
    }
  }
  const isOff = box.right + view.scrollX <= 0 || box.left >= view.innerWidth ||
    (position === "fixed" ? box.bottom <= 0 || box.top >= view.innerHeight : box.bottom + view.scrollY <= 0);
  return !isOff && (!view.frameElement || isShown(view.frameElement));
}

/**
 * With white space as HTML shows it.
 * @param {Element} element
 */
function textOf(element) {
  const text = element.textContent?.trim() ||
    [...element.shadowRoot?.children ?? []].map(child => child.localName === "style" ? "" : child.textContent).join("");
  return text.replace(/[ \t\r\n]+/g, " ").trim().replace(/^(.{1000}).*/su, "$1").normalize("NFC");
}

/**
 * Scrolls to it, and gives its middle in the outermost window that can be reached.
 * @param {Element} element
 */
function centreOf(element) {
  element.scrollIntoView({block: "nearest", behavior: /** @type {ScrollBehavior} */ ("instant")});
  const box = element.getBoundingClientRect();
  const centre = {x: box.left + box.width / 2, y: box.top + box.height / 2};
  for (let frame = windowOf(element).frameElement; frame; frame = windowOf(frame).frameElement) {
    centre.x += frame.getBoundingClientRect().left + frame.clientLeft;
    centre.y += frame.getBoundingClientRect().top + frame.clientTop;
  }
  return centre;
}
