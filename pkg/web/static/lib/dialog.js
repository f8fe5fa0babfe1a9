import { asRefusal, startAfresh } from './api.js';
import { t } from './language.js';
import { fieldsOf, html, redraw, render, submitted } from './screen.js';
import { problem } from './states.js';
import { toast } from './toast.js';

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {View | ((fields: Record<string, string>) => View)} body a function is asked again after each change of a field
 * @property {string} [confirm] the button that submits; without it the dialog only tells
 * @property {string} [dismiss]
 * @property {boolean} [danger]
 * @property {(fields: Record<string, string>) => unknown} [submit] a refusal is shown in the dialog, and what was typed stays
 */

let opened = 0;

/** What a dialog calls the control that it sends under this name. @param {HTMLElement} dialog @param {string} name */
const labelOf = (dialog, name) =>
  dialog.querySelector(`[name="${CSS.escape(name)}"]`)?.closest('label')?.firstElementChild?.textContent ?? undefined;

/** A browser cannot point at a fault that is folded away. The event does not bubble. */
const unfold = {
  capture: true,
  /** @param {Event} event */
  handleEvent: (event) => /** @type {Element} */ (event.target).closest('details')?.setAttribute('open', ''),
};

/** @param {Question} question */
export function ask({ title, body, confirm, dismiss, danger, submit }) {
  const dialog = document.createElement('dialog');
  const titleId = `dialog-${++opened}`;
  let busy = false;
  let failure = '';

  const send = submitted(async (fields) => {
    if (busy) return;
    busy = true;
    failure = '';
    draw();
    try {
      await submit?.(fields);
      dialog.close();
    } catch (thrown) {
      busy = false;
      const refusal = asRefusal(thrown);
      failure = refusal.about(labelOf(dialog, refusal.field));
      // Someone who did not wait for the answer must still hear of it.
      if (!dialog.open) toast(failure, 'bad');
      draw();
      dialog.querySelector('[role=alert]')?.scrollIntoView({ block: 'nearest' });
    }
  });

  function draw() {
    const form = dialog.querySelector('form');
    render(
      html`<form class="stack" @submit=${send} @input=${draw} @invalid=${unfold}>
        <h2 id=${titleId}>${title}</h2>
        ${typeof body === 'function' ? body(form ? fieldsOf(form) : {}) : body}${problem(failure)}
        <div class="row end">
          <button type="button" class="button" @click=${() => dialog.close()}>${dismiss ?? (confirm ? t('page.back') : t('page.close'))}</button>
          ${confirm && html`<button class="button ${danger ? 'danger' : 'primary'}" aria-disabled=${busy}>${confirm}</button>`}
        </div>
      </form>`,
      dialog,
    );
  }

  dialog.setAttribute('aria-labelledby', titleId);
  dialog.addEventListener('close', () => {
    dialog.remove();
    // The same question, asked again later, is a new wish and no retry.
    startAfresh();
    redraw();
  });
  draw();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} label @param {View} control @param {string} [help] */
export const field = (label, control, help) =>
  html`<label class="field"><span>${label}</span>${control}${help && html`<small>${help}</small>`}</label>`;

/** @param {string} label @param {string} name @param {[string | number, string][]} choices value and text */
export const choiceField = (label, name, choices) =>
  field(
    label,
    html`<select name=${name} required>${choices.map(([value, text]) => html`<option value=${value}>${text}</option>`)}</select>`,
  );

/** @param {boolean} required */
export const reasonField = (required) =>
  field(
    required ? t('staff.reason') : t('staff.reasonOptional'),
    html`<input name="reason" maxlength="200" ?required=${required} autocomplete="off" />`,
    t('staff.keptInHistory'),
  );
