// The checklist and the form that come before a take. The branch may change either while it is being filled in.
import { defaults } from '../lib/defaults.js';
import { t } from '../lib/language.js';
import { html, live, nothing, repeat, ticked, typed } from '../lib/screen.js';

/** @typedef {{confirmed: string[], values: Fields, version?: number}} Answers version is the checklist's, at the last tick */
/** @typedef {{answers: Answers, changed: () => void, marked: boolean, faults: Record<string, string>}} Sheet faults are the server's, by question */

/** A tick is for an item as it was worded, so one that is reworded must be ticked again. @param {Checklist['items'][number]} item */
const wording = ({ id, text, hint }) => JSON.stringify([id, text, hint]);

/** @param {Checklist | undefined} checklist @param {Answers} answers */
export const unticked = (checklist, { confirmed }) => checklist?.items.filter((item) => !confirmed.includes(wording(item))) ?? [];

/** @param {FormField} question */
const choicesOf = (question) =>
  question.type === 'boolean'
    ? [
        ['true', t('page.yes')],
        ['false', t('page.no')],
      ]
    : question.options?.map((option) => [option, option]);

/** An option that has been withdrawn is no answer. @param {FormField} question @param {Answers} answers */
function answerTo(question, { values }) {
  const value = String(values[question.id] ?? '');
  return choicesOf(question)?.every(([option]) => option !== value) ? '' : value;
}

/** The answers that were given, as the API wants them. @param {FormField[]} questions @param {Answers} answers */
export function givenValues(questions, answers) {
  const given = questions.filter((question) => answerTo(question, answers).trim());
  return Object.fromEntries(
    given.map(({ id, type }) => [id, type === 'boolean' ? String(answers.values[id]) === 'true' : String(answers.values[id])]),
  );
}

/** A form may be left empty, but not half done. @param {FormField[]} questions @param {Answers} answers */
export function unanswered(questions, answers) {
  const blank = questions.filter((question) => !answerTo(question, answers).trim());
  return blank.length < questions.length ? blank.filter((question) => question.required) : [];
}

/** @param {string | false | undefined} text */
const faultNote = (text) => (text ? html`<span class="fault">${text}</span>` : nothing);

/** @param {Checklist} checklist @param {Sheet} sheet */
export function checklistView(checklist, { answers, changed, marked }) {
  const open = unticked(checklist, answers);
  /** @param {Checklist['items'][number]} item */
  const row = (item) => {
    /** @param {Event} event */
    const tick = (event) => {
      answers.confirmed = [
        ...answers.confirmed.filter((other) => other !== wording(item)),
        ...(ticked(event) ? [wording(item)] : []),
      ];
      answers.version = checklist.version;
      changed();
    };
    const lacking = marked && open.includes(item);
    return html`<div>
      <label class="tick">
        <input type="checkbox" required aria-invalid=${lacking} .checked=${live(!open.includes(item))} @change=${tick} />
        <span>${item.text}${item.hint && html`<small>${item.hint}</small>`}</span>
      </label>
      ${faultNote(lacking && t('phone.confirmThis'))}
    </div>`;
  };
  return html`<fieldset class="card stack">
    <legend class="unseen">${t('phone.beforeYouCome')}</legend>
    <h2 aria-hidden="true">${t('phone.beforeYouCome')}</h2>
    ${repeat(checklist.items, (item) => item.id, row)}
  </fieldset>`;
}

/** @type {Record<string, string>} */
const inputTypes = { number: 'number', date: 'date', phone: 'tel' };

/**
 * A half-typed date or number has the value ''. Only `live` leaves such a field as it is.
 * @param {FormField} question @param {string} value @param {boolean} invalid @param {(event: Event) => void} set
 */
function control(question, value, invalid, set) {
  const choices = choicesOf(question);
  if (choices) {
    return html`<select aria-required=${Boolean(question.required)} aria-invalid=${invalid} @change=${set}>
      ${[['', ''], ...choices].map(([option, text]) => html`<option value=${option} .selected=${live(option === value)}>${text}</option>`)}
    </select>`;
  }
  return html`<input type=${inputTypes[question.type ?? ''] ?? 'text'} step=${question.type === 'number' ? 'any' : nothing} min=${question.minimum ?? nothing} max=${question.maximum ?? nothing}
    maxlength=${question.maxLength ?? defaults.FormField.maxLength} aria-required=${Boolean(question.required)} aria-invalid=${invalid} .value=${live(value)} @input=${set} />`;
}

/** @param {FormField[]} questions @param {Sheet} sheet */
export function formView(questions, { answers, changed, marked, faults }) {
  const lacking = marked ? unanswered(questions, answers) : [];
  /** @param {FormField} question */
  const row = (question) => {
    /** @param {Event} event */
    const set = (event) => {
      answers.values[question.id] = typed(event);
      delete faults[question.id];
      changed();
    };
    const label = question.required ? question.label : t('phone.optional', { label: question.label });
    const fault = lacking.includes(question) ? t('phone.answerThis') : faults[question.id];
    return html`<div>
      <label class="field">
        <span>${label}</span>${control(question, answerTo(question, answers), Boolean(fault), set)}${question.hint && html`<small>${question.hint}</small>`}
      </label>
      ${faultNote(fault)}
    </div>`;
  };
  return html`<section class="card stack">
    <div>
      <h2>${t('phone.yourDetails')}</h2>
      <small>${t('phone.formHelp')}</small>
    </div>
    ${repeat(questions, (question) => question.id, row)}
  </section>`;
}
