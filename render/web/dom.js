// The page's elements. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @param {string} tag with any classes, as in "p.tick.start"
 * @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/**
 * Shows a message, or hides its element if there is none.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  part(id).hidden = !text;
  if (part(id).textContent !== text) part(id).textContent = text;
}
