// Drawing. A screen is one function from its state to a template; whatever changes the state calls redraw.
import { render } from '../third-party/lit-html/lit-html.js';

export { keyed } from '../third-party/lit-html/directives/keyed.js';
export { live } from '../third-party/lit-html/directives/live.js';
export { repeat } from '../third-party/lit-html/directives/repeat.js';
export { html, nothing, render, svg } from '../third-party/lit-html/lit-html.js';

/** @type {() => View} */
let view = () => '';
let scheduled = false;

/** @param {string} id one of the shell's elements */
export const shellPart = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {() => View} next */
export function show(next) {
  view = next;
  redraw();
}

export function redraw() {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    render(view(), shellPart('screen'));
  });
}

/** Redraws, and moves the focus to the heading, so that keyboards and screen readers follow a change of step. */
export function turnPage() {
  redraw();
  queueMicrotask(() => {
    // A step that is still loading has no heading yet, and the browser would keep the last step's scroll.
    scrollTo(0, 0);
    const heading = document.querySelector('h1');
    heading?.setAttribute('tabindex', '-1');
    heading?.focus();
  });
}

/** @param {(string | undefined)[]} parts */
export function setTitle(...parts) {
  document.title = [...parts, 'Usher'].filter(Boolean).join(' · ');
}

/** @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** @param {Event} event */
export const ticked = (event) => /** @type {HTMLInputElement} */ (event.target).checked;

/** A form's fields, trimmed. @param {HTMLFormElement} form */
export const fieldsOf = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));

/**
 * Makes a submit handler that gets the form's fields.
 * @param {(fields: Record<string, string>) => unknown} handle
 * @returns {(event: Event) => void}
 */
export const submitted = (handle) => (event) => {
  event.preventDefault();
  handle(fieldsOf(/** @type {HTMLFormElement} */ (event.target)));
};
