// What the desk asks about the customer for whom it takes a number or makes a booking.
import { choiceField, field } from '../lib/dialog.js';
import { languageName, languagesOf, t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { textRefusal } from './refusals.js';

export const nameField = (required = false) =>
  field(
    required ? t('staff.field.name') : t('desk.nameOptional'),
    html`<input name="name" maxlength="100" autocomplete="off" />`,
  );

export const phoneField = (required = false) =>
  field(
    required ? t('staff.field.phone') : t('desk.phoneOptional'),
    html`<input name="phone" type="tel" maxlength="40" autocomplete="off" />`,
  );

/** @param {Branch} branch @param {string | undefined} phone @param {string} label */
export const textOffer = (branch, phone, label) =>
  branch.notices?.sms && phone ? html`<label class="tick"><input type="checkbox" name="updates" />${label}</label>` : nothing;

export const staffNoteField = () =>
  field(
    t('desk.staffNoteOptional'),
    html`<input name="staffNote" maxlength="500" autocomplete="off" />`,
    t('desk.onlyStaffSeeIt'),
  );

/** Their language, their id and a remark. @param {Branch} branch */
export function furtherFields(branch) {
  /** @type {[string, string][]} */
  const languages = languagesOf(branch).map((tag) => [tag, languageName(tag)]);
  return html`${languages.length > 1 ? choiceField(t('desk.customersLanguage'), 'language', languages) : nothing}
    ${field(t('desk.customerIdOptional'), html`<input name="userId" maxlength="256" autocomplete="off" />`, t('desk.customerIdOptionalHelp'))}
    ${field(t('desk.remarkOptional'), html`<input name="remark" maxlength="500" autocomplete="off" />`, t('desk.remarkOptionalHelp'))}`;
}

/** What was typed, as a request has it. @param {Record<string, string>} fields */
export const customerIn = ({ name, phone, partySize, staffNote, language, userId, remark }) => ({
  name: name || undefined,
  phone: phone || undefined,
  partySize: Number(partySize) || undefined,
  staffNote: staffNote || undefined,
  language,
  userId: userId || undefined,
  remark,
});

/**
 * The number or the booking stands whatever comes of this, so a refusal is given back and not thrown.
 * @param {import('../lib/api.js').Api} api @param {string} path @param {Fields} body
 */
export const subscribeToTexts = (api, path, body) => api.post(path, { ...body, channel: 'sms' }).then(() => null, textRefusal);
