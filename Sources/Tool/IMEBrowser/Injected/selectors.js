/* exported selectorFor, stableClasses */

/**
 * Names with counters or hashes in them may differ on the next visit.
 * @param {string} name
 */
const looksGenerated = name => /\d{3}|[:«]|^_r_|(^|[-_])\d+$/.test(name);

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
 * @param {Element} element @param {ElementFinder} elements @returns {string}
 */
function selectorFor(element, elements) {
  const tag = CSS.escape(element.localName);
  /** @param {string} name */
  const byAttribute = name => {
    const value = element.getAttribute(name);
    return value && !looksGenerated(value) ? [`${tag}[${name}=${JSON.stringify(value)}]`] : [];
  };
  const own = [
    ...element.id && !looksGenerated(element.id) ? ["#" + CSS.escape(element.id)] : [],
    ...byAttribute("name"),
    ...stableClasses(element).map(name => `${tag}.${CSS.escape(name)}`),
    ...["role", "type", "aria-label"].flatMap(byAttribute),
    ...["div", "span", "ul", "ol", "li", "p", "a"].includes(tag) ? [] : [tag],
  ];
  /** @param {string} selector */
  const isUnique = selector => elements.all(selector).length === 1;
  const parent = element.parentElement;
  const alone = own.find(isUnique);
  if (alone || !parent) return alone ?? own[0] ?? tag;
  const outer = selectorFor(parent, elements);
  const place = [...parent.children].filter(child => child.localName === element.localName).indexOf(element) + 1;
  return [tag, ...own].map(selector => `${outer} > ${selector}`).find(isUnique) ??
    `${outer} > ${tag}:nth-of-type(${place})`;
}
