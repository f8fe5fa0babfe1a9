import { Directive, directive } from '../third-party/lit-html/directive.js';
import { noChange } from '../third-party/lit-html/lit-html.js';

/**
 * For the `.value` of a box whose text is parsed as it is typed. Writing to a box moves its caret and drops its spaces and
 * empty lines, so it is written to only when it no longer means what is held.
 */
export const asTyped = directive(
  class extends Directive {
    /** @param {string} _held @param {(text: string) => string} _tidy gives a text as it would be held */
    render(_held, _tidy) {
      return noChange;
    }

    /** @param {import('../third-party/lit-html/directive.js').PropertyPart} part @param {[string, (text: string) => string]} values */
    update({ element }, [held, tidy]) {
      const box = /** @type {HTMLInputElement} */ (element);
      if (tidy(box.value) !== held) box.value = held;
      return noChange;
    }
  },
);
