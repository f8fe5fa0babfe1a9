// What a manager reads of a ticket that a search found, beyond its row, and erasing its customer.
import { ask } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { rowButton } from '../lib/roll.js';
import { html, nothing } from '../lib/screen.js';
import { actorName } from '../lib/terms.js';
import { whenText } from '../lib/time.js';
import { toast } from '../lib/toast.js';
import { outcomeName, stopName, windowOfStop } from '../lib/visit-words.js';
import { stars } from './figures.js';

/** @param {Branch} branch @param {RouteStop[]} route */
const routeLine = (branch, route) =>
  route.map((stop, index) => {
    const name = stopName(branch, stop.serviceType);
    const about = [windowOfStop(branch, stop), stop.outcome && outcomeName(branch, stop.serviceType, stop.outcome)].filter(
      Boolean,
    );
    return html`${index ? ' → ' : ''}${stop.state === 'now' ? html`<strong aria-current="step">${name}</strong>` : name}
      ${about.length ? html`<small>(${about.join(' · ')})</small>` : nothing}`;
  });

/** @param {Branch} branch @param {Note} note */
const noteLine = (branch, note) =>
  html`<p><bdi class="written">${note.text}</bdi>
    <small>${[stopName(branch, note.serviceType), actorName(note), whenText(note.time)].join(' · ')}</small></p>`;

/** @param {Branch} branch @param {Ticket} ticket */
export function visitDetails(branch, { serviceType, route, notes, outcome, rating }) {
  const facts = [
    [t('staff.route'), route && routeLine(branch, route)],
    [t('office.notes'), notes?.map((note) => noteLine(branch, note))],
    [t('reports.outcome'), outcome && outcomeName(branch, serviceType, outcome)],
    [t('office.rating'), rating && html`${stars(rating.stars)} <bdi class="written">${rating.comment}</bdi>`],
  ].filter(([, value]) => value);
  return facts.length
    ? html`<dl class="visit-details">${facts.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`
    : nothing;
}

/** @param {Ticket} ticket */
const isPersonal = ({ name, phone, userId, externalId, remark, staffNote, notes, rating }) =>
  Boolean(name || phone || userId || externalId || remark || staffNote || notes || rating?.comment);

/** Erasing twice does no harm, so a lost answer or another manager's erasing needs nothing more.
 * @param {import('../lib/roll.js').Roll} roll @param {Ticket} ticket */
export function eraseButton(roll, ticket) {
  if (!isPersonal(ticket)) return nothing;
  const { ticketId, ticketNo } = ticket;
  const submit = async () => {
    try {
      await roll.api.post('/customers/erase', { ticketId });
      toast(t('office.erasedCustomerOf', { ticketNo }));
    } finally {
      roll.onChange();
      roll.lists.reload();
    }
  };
  const erase = () =>
    ask({
      title: t('office.eraseCustomerOf', { ticketNo }),
      body: html`<p>${[ticket.name, ticket.phone, t('hall.takenAt', { when: whenText(ticket.takeTime) })].filter(Boolean).join(' · ')}</p>
        <p>${t('office.eraseCustomerHelp')}</p>
        ${ticket.live ? html`<p class="banner">${t('office.erasingCancels')}</p>` : nothing}`,
      confirm: t('reports.erase'),
      danger: true,
      submit,
    });
  return rowButton(t('reports.erase'), ticket, erase, 'quiet warn');
}
