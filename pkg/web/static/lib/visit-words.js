// What staff read of a visit: who it is, its route, and where it waits.
import { t } from './language.js';
import { translatedName, windowIn } from './names.js';
import { html, nothing } from './screen.js';
import { windowLabel, windowName } from './terms.js';
import { whenText } from './time.js';

/** @param {Branch | undefined} branch @param {string} type */
export const serviceIn = (branch, type) => branch?.services.find(({ serviceType }) => serviceType === type);

/** @param {Branch | undefined} branch @param {string} type */
export function stopName(branch, type) {
  const service = serviceIn(branch, type);
  return service ? (translatedName(service) ?? service.name ?? type) : t('hall.removedService');
}

/** @param {Branch | undefined} branch @param {string[]} types */
export const stopNames = (branch, types) => types.map((type) => stopName(branch, type)).join(' → ');

/** @param {Branch | undefined} branch @param {string | undefined} type of the stage that it ended @param {string} id */
export function outcomeName(branch, type, id) {
  const services = [serviceIn(branch, type ?? ''), ...(branch?.services ?? [])];
  const outcome = services.flatMap((service) => service?.outcomes ?? []).find((outcome) => outcome.id === id);
  return outcome ? (outcome.name ?? id) : t('staff.removedOutcome');
}

/** The window of a stop, or '' if any may take it. @param {Branch | undefined} branch @param {RouteStop} stop */
export function windowOfStop(branch, { windowId, windowNo }) {
  const window = branch && windowIn(branch, windowId ?? 0);
  return windowNo ? windowLabel(windowNo, translatedName(window) ?? window?.name) : '';
}

/** A route forgets its oldest stops, so its last stop's number is the count. @param {Ticket} ticket */
export function stopText({ route, stage }) {
  return route ? t('staff.stopOf', { stage, stages: route.at(-1)?.stage }) : '';
}

/** @param {Hold} hold */
export const holdText = ({ untilTime }) =>
  untilTime ? t('staff.heldUntil', { when: whenText(untilTime) }) : t('staff.heldUntilReleased');

/** Which window a ticket waits for, or no longer can; '' for most. @param {Ticket} ticket */
export function bindingText({ toWindowNo, toWindowName, returning, fellBackFrom, status }) {
  if (status === 'CALLING' || status === 'SERVING') return '';
  if (!toWindowNo) return fellBackFrom ? t('staff.wasFor', { window: windowName(fellBackFrom) }) : '';
  const window = windowLabel(toWindowNo, toWindowName);
  return returning ? t('staff.comingBackTo', { window }) : t('staff.waitsFor', { window });
}

/** @param {Ticket} ticket */
export function personView({ name, phone }) {
  if (!name && !phone) return nothing;
  const link = phone && html`<a href="tel:${phone.replace(/[^\d+]/g, '')}" dir="ltr">${phone}</a>`;
  return html`<span class="person">${name && html`<strong><bdi>${name}</bdi></strong> `}${link}</span>`;
}

/** @param {Branch | undefined} branch @param {Ticket} ticket */
export function routeView(branch, ticket) {
  if (!ticket.route) return nothing;
  const states = {
    done: t('staff.stopDone'),
    now: ticket.live ? t('staff.stopNow') : t('staff.stopLeft'),
    next: t('staff.stopNext'),
  };
  /** @param {RouteStop} stop */
  const row = (stop) => {
    const about = [windowOfStop(branch, stop), stop.outcome && outcomeName(branch, stop.serviceType, stop.outcome)];
    return html`<li aria-current=${stop.state === 'now' ? 'step' : nothing}>
      <span><span class="tag ${stop.state === 'now' ? 'good' : ''}">${states[stop.state]}</span></span>
      <span><strong>${stopName(branch, stop.serviceType)}</strong> <span class="soft">${about.filter(Boolean).join(' · ')}</span></span>
    </li>`;
  };
  return html`<ol class="timeline route" aria-label=${t('staff.route')}>${ticket.route.map(row)}</ol>`;
}
