// The agenda's page, which takes the place of the window's while it is open.

import { bookableServices } from '../../lib/booked.js';
import { field } from '../../lib/dialog.js';
import { icon } from '../../lib/icons.js';
import { t } from '../../lib/language.js';
import { html, nothing, redraw, repeat, submitted, ticked, typed } from '../../lib/screen.js';
import { empty } from '../../lib/states.js';
import { clockOf, dayOf } from '../../lib/time.js';
import { stopName } from '../../lib/visit-words.js';
import { askToBook } from './book.js';
import { bookingButtons } from './buttons.js';
import { dayField } from './day-field.js';
import { bookingNotes, showBooking } from './details.js';
import { bookingTags, dayText, whose } from './words.js';

/** @typedef {import('./agenda.js').Agenda} Agenda */

const ANY_DAY = { min: '2000-01-01', max: '2999-12-31' };

/** @param {Agenda} agenda @param {Booking} booking */
function row(agenda, booking) {
  const { startTime, serviceType, phone, status } = booking;
  const facts = [stopName(agenda.scene.branch, serviceType), phone, ...bookingNotes(booking)];
  return html`<li class=${status === 'CANCELLED' ? 'soft' : ''}>
    <time datetime=${startTime}>${agenda.query ? html`<small>${dayText(dayOf(startTime), 'short')}</small>` : nothing} <b class="number">${clockOf(startTime)}</b></time>
    <div class="grow">
      <button type="button" class="ticket-link" title=${t('staff.history')} @click=${() => showBooking(agenda, booking)}><bdi>${whose(booking)}</bdi></button>
      <small>${facts.filter(Boolean).join(' · ')}</small>
    </div>
    <span class="row">${bookingTags(booking)}</span>
    <span class="row buttons">${bookingButtons(agenda, booking)}</span>
  </li>`;
}

/** The server lists those of one time in no useful order. @param {Booking} a @param {Booking} b */
const byTimeAndName = (a, b) => Date.parse(a.startTime) - Date.parse(b.startTime) || whose(a).localeCompare(whose(b));

/** @param {Agenda} agenda @param {Booking[]} bookings @param {string} none */
function rows(agenda, bookings, none) {
  if (!bookings.length) return empty(none);
  return html`<ul class="rows">${repeat(
    [...bookings].sort(byTimeAndName),
    (booking) => booking.bookingId,
    (booking) => row(agenda, booking),
  )}</ul>`;
}

/** A service that no longer takes bookings is offered while the day has some of its own. @param {Agenda} agenda */
function filters(agenda) {
  const { branch } = agenda.scene;
  const listed = [...bookableServices(branch), ...(agenda.list.value ?? [])].map(({ serviceType }) => serviceType);
  const types = [...new Set([...listed, agenda.serviceType])].filter(Boolean);
  /** @param {Partial<Agenda>} change */
  const set = (change) => {
    Object.assign(agenda, change);
    redraw();
  };
  const services = html`<select aria-label=${t('staff.service')} @change=${(/** @type {Event} */ event) => set({ serviceType: typed(event) })}>
    <option value="">${t('desk.booking.allServices')}</option>
    ${repeat(types, String, (type) => html`<option value=${type} ?selected=${type === agenda.serviceType}>${stopName(branch, type)}</option>`)}
  </select>`;
  return html`<label class="tick"><input type="checkbox" .checked=${agenda.onlyExpected} @change=${(/** @type {Event} */ event) => set({ onlyExpected: ticked(event) })} />${t('desk.booking.onlyExpected')}</label>
    ${types.length > 1 || agenda.serviceType ? services : nothing}`;
}

/** @param {Agenda} agenda */
function dayView(agenda) {
  const { day, today, serviceType, onlyExpected } = agenda;
  /** @param {Booking[]} all */
  function list(all) {
    const ours = all.filter((booking) => !serviceType || booking.serviceType === serviceType);
    const [expected, arrived] = ['BOOKED', 'ARRIVED'].map((wanted) => ours.filter(({ status }) => status === wanted));
    const counts = t('desk.booking.counts', { expected: expected.length, arrived: arrived.length });
    return html`${ours.length ? html`<p class="soft">${counts}</p>` : nothing}
      ${rows(agenda, onlyExpected ? expected : ours, all.length ? t('desk.booking.noneOfThose') : t('desk.booking.noneThatDay'))}`;
  }
  return html`<div class="row filters">
      <h2 class="grow">${dayText(day)} ${day === today ? html`<span class="tag good">${t('desk.booking.today')}</span>` : nothing}</h2>${filters(agenda)}
    </div>
    ${agenda.list.view(list)}`;
}

/** A search ignores the day's filters, which could hide the person at the desk. @param {Agenda} agenda */
function foundView(agenda) {
  const { query: q } = agenda;
  return html`<div class="row">
      <h2 class="grow">${t('desk.booking.foundFor', { q })}</h2>
      <button type="button" class="button small" @click=${() => agenda.search('')}>${t('desk.booking.backToDay')}</button>
    </div>
    ${agenda.list.view((found) => rows(agenda, found, t('desk.booking.noneFound')))}`;
}

/** @param {Agenda} agenda */
function searchForm(agenda) {
  /** The text is left selected, so that the next name or scanned code replaces it. @param {Event} event */
  const search = (event) => {
    submitted(({ q }) => agenda.search(q))(event);
    /** @type {Element} */ (event.target).querySelector('input')?.select();
  };
  const input = html`<input name="q" type="search" maxlength="100" autocomplete="off" .value=${agenda.query} />`;
  return html`<form class="row search grow" role="search" @submit=${search}>
    ${field(t('desk.booking.namePhoneOrCode'), input)}<button class="button">${t('staff.find')}</button>
  </form>`;
}

/** @param {Agenda} agenda @param {{label: string, leave: () => void, banner: View}} window the way back, and what must not wait for it */
export function agendaPage(agenda, { label, leave, banner }) {
  return html`<main class="agenda stack">
    <div class="row">
      <h1 class="grow">${t('desk.booking.all')}</h1>
      <button type="button" class="button" @click=${leave}>${icon('back')}${label}</button>
      <button type="button" class="button primary" @click=${() => askToBook(agenda)}>${icon('plus')}${t('desk.booking.new')}</button>
    </div>
    ${banner}
    <div class="row finders">
      ${searchForm(agenda)}
      <div class="row days">
        ${dayField(agenda.day, ANY_DAY, (day) => agenda.showDay(day))}
        <button type="button" class="button" @click=${() => agenda.showDay(agenda.today)}>${t('desk.booking.today')}</button>
      </div>
    </div>
    <section class="card stack">${agenda.query ? foundView(agenda) : dayView(agenda)}</section>
  </main>`;
}
