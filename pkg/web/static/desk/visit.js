// The visit of the ticket at the window: where it has been, what colleagues noted, and where it goes next.
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { actorName, windowLabel, windowName } from '../lib/terms.js';
import { whenText } from '../lib/time.js';
import { holdText, routeView, stopName, stopText, windowOfStop } from '../lib/visit-words.js';
import { isStaged } from './uses.js';

/** The newest is the one that was written for this stage, and comes first. @param {Branch} branch @param {Ticket | undefined} ticket */
function notesView(branch, ticket) {
  if (!ticket?.notes) return nothing;
  /** @param {Note} note */
  const row = (note) => html`<li>
    <p class="note">${note.text}</p>
    <small>${[actorName(note), stopName(branch, note.serviceType), windowName(note.windowNo), whenText(note.time)].join(' · ')}</small>
  </li>`;
  return html`<ul class="hand-offs" aria-label=${t('desk.notesFromColleagues')}>${[...ticket.notes].reverse().map(row)}</ul>`;
}

/** @param {Branch} branch @param {Ticket | undefined} ticket */
export function visitView(branch, ticket) {
  if (!ticket?.route || !isStaged(branch, ticket)) return nothing;
  return html`<section class="card visit" aria-label=${t('desk.visit')}>
    ${notesView(branch, ticket)}
    <div><h2>${stopText(ticket)}</h2>${routeView(branch, ticket)}</div>
  </section>`;
}

/** What Finish will do. @param {Branch} branch @param {Ticket | undefined} ticket */
export function onwardView(branch, ticket) {
  if (!ticket?.route || !isStaged(branch, ticket)) return nothing;
  const next = ticket.route.find((stop) => stop.state === 'next');
  const where = next && [stopName(branch, next.serviceType), windowOfStop(branch, next)].filter(Boolean).join(' · ');
  return html`<p class="onward">${where ? t('desk.afterFinish', { where }) : t('desk.lastStop')}</p>`;
}

/** What to tell someone whose stage has just ended. @param {Branch} branch @param {Ticket} ticket */
export function wentOnText(branch, { ticketNo, serviceType, toWindowNo, toWindowName, fellBackFrom, hold }) {
  const where = [
    stopName(branch, serviceType),
    toWindowNo && windowLabel(toWindowNo, toWindowName),
    fellBackFrom && t('desk.cannotTakeThem', { window: windowName(fellBackFrom) }),
    hold && holdText(hold),
  ];
  return t('desk.goesOnTo', { ticketNo, where: where.filter(Boolean).join(' · ') });
}
