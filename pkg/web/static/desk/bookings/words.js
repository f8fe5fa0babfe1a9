// How the desk words a booking, and a refusal to change one.
import { asRefusal } from '../../lib/api.js';
import { bookingLook, codeText, dayText as dateText } from '../../lib/booked.js';
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { lookUpIn } from '../../lib/terms.js';
import { clockOf, dayOf, nowMs } from '../../lib/time.js';
import { stopName } from '../../lib/visit-words.js';

const statusName = lookUpIn('status.booking');
const misfitName = lookUpIn('desk.booking.misfit');
const refusalOf = lookUpIn('desk.refused.booking', () => '');

/** Why a booking of this status cannot be changed; '' for one that can. */
export const endedText = lookUpIn('desk.booking.ended', () => '');

/** It has its year only if that is not this one. @param {string} day @param {'long' | 'short'} length */
export function dayText(day, length = 'long') {
  const year = new Date(day).getUTCFullYear() === new Date(nowMs()).getUTCFullYear() ? undefined : 'numeric';
  return dateText(day, { weekday: length, day: 'numeric', month: length, year });
}

/** A time as it is read out to someone. @param {string} time */
export const spokenTime = (time) => t('desk.booking.dayAtClock', { day: dayText(dayOf(time)), clock: clockOf(time) });

/** @param {Booking} booking */
export const whose = (booking) => booking.name || codeText(booking);

/** @param {Branch} branch @param {Booking} booking */
export const summaryText = (branch, booking) => `${stopName(branch, booking.serviceType)} · ${spokenTime(booking.startTime)}`;

/** @param {Booking} booking */
export function bookingTags({ status, late, overbooked, misfit }) {
  return html`<span class="tag ${bookingLook(status)}">${late ? t('desk.booking.arrivedLate') : statusName(status)}</span>
    ${overbooked ? html`<span class="tag caution">${t('desk.booking.overbooked')}</span>` : nothing}
    ${misfit ? html`<span class="tag bad">${misfitName(misfit)}</span>` : nothing}`;
}

/** The shared wording is about tickets, or is meant for customers. @param {unknown} thrown */
export function bookingRefusal(thrown) {
  const refusal = asRefusal(thrown);
  const { error, details } = refusal;
  if (error === 'INVALID_STATE') refusal.message = endedText(String(details.status)) || refusal.message;
  else if (error === 'TOO_EARLY') refusal.message = t('desk.booking.tooEarly', { when: spokenTime(String(details.opensAt)) });
  else refusal.message = refusalOf(error) || refusal.message;
  return refusal;
}
