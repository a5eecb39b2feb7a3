/* global hostOf */
/* exported selectorFor, stableClasses */

/**
 * Names with counters or hashes in them may differ on the next visit.
 * @param {string} name
 */
const looksGenerated = name => /\d{3}|[:«]|^_r_|(^|[-_])\d+([-_]|$)|^(css|sc|svelte|jsx)-|__(?=\w*\d)\w{5}$/.test(name);

/**
 * Those that say what the element is, and not what state it is in.
 * @param {Element} element
 */
function stableClasses(element) {
  const states = /active|selected|highlight|focus|hover|current|open|show|visible|loading|empty|first|last|^odd$|^even$/i;
  return [...element.classList].filter(name => !looksGenerated(name) && !states.test(name));
}

/**
 * A short selector that matches this element alone, where there is one.
 * @param {Element} element @param {ElementFinder} elements
 * @param {(name: string) => boolean} lasts Whether an id, a class or a value was there on another load too.
 * @returns {string}
 */
function selectorFor(element, elements, lasts = () => true) {
  const tag = CSS.escape(element.localName);
  /** @param {string} name */
  const byAttribute = name => {
    const value = element.getAttribute(name);
    return value && value.length <= 40 && !looksGenerated(value) && lasts(value) ?
      [`${tag}[${name}=${JSON.stringify(value)}]`] : [];
  };
  const own = [
    ...element.id && !looksGenerated(element.id) && lasts(element.id) ? ["#" + CSS.escape(element.id)] : [],
    ...["name", "data-testid"].flatMap(byAttribute),
    ...stableClasses(element).filter(lasts).map(name => `${tag}.${CSS.escape(name)}`),
    ...["role", "type", "aria-label", "placeholder"].flatMap(byAttribute),
    ...["div", "span", "ul", "ol", "li", "p", "a"].includes(tag) ? [] : [tag],
  ];
  /** @param {string} selector */
  const isUnique = selector => elements.all(selector).length === 1;
  const alone = own.find(isUnique);
  const parent = element.parentElement;
  const host = hostOf(/** @type {Document | ShadowRoot} */ (element.getRootNode()));
  const inHost = host ? [tag, ...own].map(selector => `${selectorFor(host, elements, lasts)} >>> ${selector}`) : [];
  const short = alone ?? inHost.find(isUnique);
  if (short || !element.parentNode) return short ?? tag;
  const twins = [...element.parentNode.children].filter(child => child.localName === element.localName);
  const place = twins.indexOf(element);
  if (!parent) return host ? `${inHost[0]}:nth-of-type(${place + 1})` : tag;
  const outer = selectorFor(parent, elements, lasts);
  return [tag, ...own].map(selector => `${outer} > ${selector}`).find(isUnique) ??
    `${outer} > ${tag}:nth-of-type(${place + 1})`;
}
