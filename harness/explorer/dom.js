// Building the page. A string always becomes a text node, so no input is ever read as markup.

/** @typedef {Node | string | false | null | undefined} Child Only nodes and strings are kept. */

/** @param {Child[]} children */
function present(children) {
    return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @param {string} selector A tag and its classes, as in `span.bit.sign`.
 * @param {Child[]} children
 * @param {Record<string, string>} attributes
 */
export function make(selector, children = [], attributes = {}) {
    const [tag, ...classes] = selector.split('.');
    const element = document.createElement(tag);
    element.classList.add(...classes.filter(Boolean));
    for (const [name, value] of Object.entries(attributes))
        element.setAttribute(name, value);
    element.append(...present(children));
    return element;
}

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces an element's children. If one had the focus, its successor of the same id gets it.
 * @param {string} id
 * @param {Child[]} children
 */
export function fill(id, children) {
    const focused = document.activeElement;
    byId(id).replaceChildren(...present(children));
    if (focused?.id && !focused.isConnected)
        document.getElementById(focused.id)?.focus();
}

/**
 * A list of names with their values.
 * @param {Record<string, Child>} values A name without a value is left out.
 */
export function facts(values) {
    const rows = Object.entries(values).filter(([, value]) => value);
    return make('dl', rows.map(([name, value]) =>
        make('div', [make('dt', [name]), make('dd', [value], {'data-name': name})])));
}
