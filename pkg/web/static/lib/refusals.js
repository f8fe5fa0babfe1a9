// Refusals in people's words. The server's own messages are for programmers: they name ids, fields and RFC 3339 times.
import { hasText } from './catalogue.js';
import { t } from './language.js';
import { statusName } from './terms.js';
import { whenText } from './time.js';

/** @typedef {{error?: string, message: string, field?: string, details?: Fields}} Refused the envelope of a refusal */

/** What the server said is wrong, without the path of the field. @param {Refused} refused */
export const causeOf = ({ message, field }) => (field ? message.replace(field, '').replace(/^[:：]\s*/, '') : message);

/** A refusal that has no text of the page's own is shown as the server worded it. @param {Refused} refused */
export function refusalText(refused) {
  const { error, details = {} } = refused;
  const ownCap = error === 'DAILY_CAP_REACHED' && details.limit !== 'service' && details.limit;
  const id = [`refused.cap.${ownCap}`, `refused.${error}`, `staff.refused.${error}`].find(hasText);
  if (!id) {
    const cause = causeOf(refused);
    return cause.charAt(0).toUpperCase() + cause.slice(1);
  }
  const { reason, resumesAt, status } = details;
  return [
    t(/** @type {import('./catalogue.js').TextId} */ (id), { ...details, status: statusName(String(status)) }),
    reason && `(${reason})`,
    resumesAt && !ownCap && t('refused.resumes', { when: whenText(String(resumesAt)) }),
  ]
    .filter(Boolean)
    .join(' ');
}
