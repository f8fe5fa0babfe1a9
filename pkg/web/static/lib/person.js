// The name and the phone number that a kiosk or a phone asks for before a take.
import { t } from './language.js';
import { html, nothing } from './screen.js';

/** @typedef {'name' | 'phone'} Detail */
/** @typedef {Partial<Record<Detail, string>>} Person also what is wrong with each detail */
/** @typedef {{detail: Detail, required: boolean}} Asked */

export const MAX_LENGTH = { name: 100, phone: 40 };

/** A service's rule stands over the branch's. @param {Branch} branch @param {Service | undefined} service @returns {Asked[]} */
export function askedFor(branch, service) {
  /** @param {Detail} detail @param {'askName' | 'askPhone'} rule */
  const asked = (detail, rule) => {
    const setting = service?.rules?.[rule] ?? branch.rules?.[rule] ?? 'off';
    return setting === 'off' ? [] : [{ detail, required: setting === 'required' }];
  };
  return [...asked('name', 'askName'), ...asked('phone', 'askPhone')];
}

/** Only what is asked for is sent, whatever was typed for another service. @param {Asked[]} asked @param {Person} typed @returns {Person} */
export const givenDetails = (asked, typed) =>
  Object.fromEntries(asked.map(({ detail }) => [detail, typed[detail]?.trim()]).filter(([, value]) => value));

/** @param {Detail} detail */
const labelOf = (detail) => (detail === 'name' ? t('hall.yourName') : t('hall.yourPhone'));

/** @param {Detail} detail */
const neededText = (detail) => (detail === 'name' ? t('hall.nameNeeded') : t('hall.phoneNeeded'));

/** What is required and not given, in words. @param {Asked[]} asked @param {Person} given @returns {Person} */
export const lackingDetails = (asked, given) =>
  Object.fromEntries(
    asked.filter(({ detail, required }) => required && !given[detail]).map(({ detail }) => [detail, neededText(detail)]),
  );

/** What the server found wrong with a detail; null if it refused something else. @param {import('./api.js').Refusal} refusal @param {Person} sent @returns {Person | null} */
export function refusedDetail(refusal, sent) {
  const { field, status } = refusal;
  if (status !== 400 || (field !== 'name' && field !== 'phone')) return null;
  if (!sent[field]) return { [field]: neededText(field) };
  return { [field]: field === 'phone' ? t('hall.notAPhone') : refusal.about(labelOf(field)) };
}

/** @param {Branch} branch @param {Asked} asked @param {string | undefined} fault @param {View} input described by the element `about-DETAIL` */
export function detailField(branch, { detail, required }, fault, input) {
  const label = required ? labelOf(detail) : t('phone.optional', { label: labelOf(detail) });
  const onDisplay = detail === 'name' && branch.displayNames === 'masked';
  return html`<div class="person-detail">
    <label class="field"><span>${label}</span>${input}</label>
    <div id="about-${detail}">
      ${fault ? html`<p class="fault" role="alert">${fault}</p>` : nothing}
      ${onDisplay ? html`<small>${t('hall.nameOnDisplay')}</small>` : nothing}
    </div>
  </div>`;
}
