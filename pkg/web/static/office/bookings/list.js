// Bookings as rows, each with what a manager can do to it.

import { bookingLook } from '../../lib/booked.js';
import { serviceName } from '../../lib/hall.js';
import { t } from '../../lib/language.js';
import { showMoreButton } from '../../lib/roll.js';
import { html, nothing, redraw, repeat } from '../../lib/screen.js';
import { lookUpIn, partyText } from '../../lib/terms.js';
import { clockOf } from '../../lib/time.js';
import { cancelBookings } from './cancel.js';
import { eraseBooking } from './erase.js';
import { stretchText } from './times.js';

const PAGE = 50;

const statusName = lookUpIn('status.booking');
const misfitName = lookUpIn('office.bookings.misfit');

/** @typedef {{api: import('../../lib/api.js').Api, branchId: number, changed: () => void}} Acting changed fetches again all that is shown */

/** @param {Booking} booking */
const tags = ({ status, late, overbooked, misfit }) =>
  [
    [statusName(status), bookingLook(status)],
    [late && t('reports.bookings.late')],
    [overbooked && t('office.bookings.overbooked')],
    [misfit && misfitName(misfit), 'bad'],
  ].map(([text, look]) => (text ? html`<span class="tag ${look}">${text}</span>` : nothing));

export class BookingList {
  length = PAGE;

  /** @param {Acting} acting @param {{misfits?: boolean, ofOneDay?: boolean}} kind ofOneDay leaves the day and the service to the list's heading */
  constructor(acting, kind = {}) {
    this.acting = acting;
    this.kind = kind;
  }

  /** @param {Booking} booking @param {Board} board */
  row(booking, board) {
    const { name, phone, email, code, partySize, remark, staffNote, cancelReason } = booking;
    const when = this.kind.ofOneDay
      ? [clockOf(booking.startTime)]
      : [stretchText(booking), serviceName(board, booking.serviceType)];
    const facts = [...when, partySize && partyText(partySize)];
    /** @param {string} text @param {() => void} press */
    const button = (text, press) =>
      html`<button type="button" class="button small quiet warn" aria-label="${text} ${name ?? code}" @click=${press}>${text}</button>`;
    return html`<li class="booking">
      <div class="grow">
        <p class="row who">${name && html`<strong><bdi>${name}</bdi></strong>`}<span class="soft">${code}</span>${tags(booking)}</p>
        <p><small>${facts.filter(Boolean).join(' · ')}</small></p>
        ${[phone, email, remark, staffNote, cancelReason].map((text) => text && html`<p><small><bdi class="written">${text}</bdi></small></p>`)}
      </div>
      <div class="row">
        ${booking.status === 'BOOKED' ? button(t('staff.cancel'), () => cancelBookings(this.acting, [booking], this.kind)) : nothing}
        ${button(t('reports.erase'), () => eraseBooking(this.acting, booking))}
      </div>
    </li>`;
  }

  /** @param {Booking[]} bookings @param {Board} board */
  view(bookings, board) {
    const lengthen = () => {
      this.length += PAGE;
      redraw();
    };
    const rows = repeat(
      bookings.slice(0, this.length),
      ({ bookingId }) => bookingId,
      (booking) => this.row(booking, board),
    );
    return html`<div class="long-list"><ul class="rows">${rows}</ul>${bookings.length > this.length ? showMoreButton(lengthen) : nothing}</div>`;
  }
}
