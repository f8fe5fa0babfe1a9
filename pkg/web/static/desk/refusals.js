// The shared wording of some refusals is about this window, or is meant for customers. The desk's own actions need another.
import { asRefusal } from '../lib/api.js';
import { t } from '../lib/language.js';
import { lookUpIn } from '../lib/terms.js';

/** @param {(error: string) => string} word gives '' to leave one as it is @param {unknown} thrown */
function reworded(word, thrown) {
  const refusal = asRefusal(thrown);
  refusal.message = word(refusal.error) || refusal.message;
  return refusal;
}

const ofWindow = lookUpIn('desk.refused.window', () => '');
const ofNamedWindow = lookUpIn('desk.refused.namedWindow', () => '');
const ofTicket = lookUpIn('desk.refused.ticket', () => '');

/** Of an action at the window. @param {unknown} thrown */
export const windowRefusal = (thrown) => reworded(asRefusal(thrown).field === 'toWindowId' ? ofNamedWindow : ofWindow, thrown);

/** Of a correction, a hold, a release or a text. @param {unknown} thrown */
export const ticketRefusal = (thrown) => reworded(ofTicket, thrown);

/** Of a text or a subscription, whose number no control on the screen holds. @param {unknown} thrown */
export function textRefusal(thrown) {
  const refusal = ticketRefusal(thrown);
  if (refusal.error === 'INVALID_INPUT') refusal.message = t('desk.numberCannotBeTexted', { fault: refusal.fault });
  return refusal;
}
