// The step between a choice and its take, where the branch asks for a name or a phone number.
import { t } from '../lib/language.js';
import { askedFor, detailField, MAX_LENGTH } from '../lib/person.js';
import { html, nothing, repeat } from '../lib/screen.js';
import { serviceFor } from '../lib/services.js';
import { purposeText } from '../lib/standing.js';
import { button } from './outcome.js';

/** @typedef {import('./visit.js').Visit} Visit */
/** @typedef {import('./visit.js').Asking} Asking */

const inputs = () => [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll('.details input'))];

/** Read from the fields, since the scanner takes its first characters back out of them. */
const typedDetails = () => Object.fromEntries(inputs().map((input) => [input.dataset.detail, input.value]));

/** A touch keyboard's Enter goes on to the next field, and from the last one takes the number. @param {KeyboardEvent} event */
function onward(event) {
  const all = inputs();
  const next = all[all.indexOf(/** @type {HTMLInputElement} */ (event.target)) + 1];
  if (event.key !== 'Enter' || event.isComposing || !next) return;
  event.preventDefault();
  next.focus();
}

/**
 * It has no `name`, under which a browser would keep what is typed and offer it to the next visitor.
 * @param {Visit} visit @param {Asking} asking @param {import('../lib/person.js').Asked} asked @param {boolean} last
 */
const input = (visit, { person, faults }, { detail, required }, last) =>
  html`<input data-detail=${detail} type=${detail === 'phone' ? 'tel' : 'text'} maxlength=${MAX_LENGTH[detail]} enterkeyhint=${last ? 'done' : 'next'}
    autocomplete="off" autocorrect="off" autocapitalize="words" spellcheck="false" ?readonly=${visit.busy}
    aria-required=${required} aria-invalid=${Boolean(faults[detail])} aria-describedby="about-${detail}"
    .value=${person[detail] ?? ''} @keydown=${onward} @input=${() => visit.mended(detail)} />`;

/** Null unless the visitor is being asked. @param {import('../lib/hall.js').Scene} scene @param {Visit} visit */
export function details({ branch, board }, visit) {
  const { asking } = visit;
  if (!asking) return null;
  const service = serviceFor(branch, asking.choice);
  const asked = askedFor(branch, service);
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    if (visit.ready) visit.answer(typedDetails());
  };
  return html`<form class="stack details" autocomplete="off" novalidate @submit=${submit}>
    <div>
      <h1>${t('hall.whoIsItFor')}</h1>
      <p class="soft">${purposeText(board, { ...asking.choice, serviceType: service?.serviceType ?? '' })}</p>
    </div>
    ${repeat(
      asked,
      ({ detail }) => detail,
      (one) => detailField(branch, one, asking.faults[one.detail], input(visit, asking, one, one === asked.at(-1))),
    )}
    <div class="row">
      ${button(visit, t('page.back'), () => visit.reset())}
      ${asked.some(({ required }) => required) ? nothing : button(visit, t('kiosk.skip'), () => visit.answer({}))}
      <button class="button primary" aria-disabled=${visit.busy}>${visit.busy ? t('hall.oneMoment') : t('kiosk.getNumber')}</button>
    </div>
  </form>`;
}
