// The day or the slot that was pressed in the calendar: its bookings, its blocks, and blocking it.
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { empty, Fetched } from '../../lib/states.js';
import { blockRows, blockSlots } from './blocks.js';
import { BookingList } from './list.js';
import { dayText, isOver, overlap, startsIn, stretchText } from './times.js';

/** Why nobody can book a slot that has room. @param {Slot} slot */
function whyNotOffered(slot) {
  const { blocked, closed, free, booked = 0, capacity = 0 } = slot;
  if (blocked || booked >= capacity || isOver(slot)) return '';
  if (closed) return t('office.bookings.notOfferedNow');
  return free ? '' : t('office.bookings.dayIsFull');
}

/** @param {Slot} slot */
const slotFacts = (slot) =>
  html`<p class="soft">${t('office.bookings.bookedOf', { booked: slot.booked ?? 0, places: slot.capacity })}</p>
    <p><small>${whyNotOffered(slot)}</small></p>`;

export class Chosen {
  /** @param {import('./misfits.js').Misfits} misfits @param {Service} service @param {import('./grid.js').Choice} choice */
  constructor(misfits, service, choice) {
    const { api, branchId } = misfits.acting;
    this.misfits = misfits;
    this.service = service;
    this.choice = choice;
    this.list = new BookingList(misfits.acting, { ofOneDay: true });
    /** @type {Fetched<Booking[]>} */
    this.bookings = new Fetched(() => api.all('/bookings', { branchId, serviceType: service.serviceType, day: choice.day }));
  }

  /** @param {import('./week.js').Week} week @param {Board} board @param {() => void} close */
  view(week, board, close) {
    const { acting } = this.misfits;
    const { day, startTime } = this.choice;
    const ofDay = week.slots.filter((slot) => slot.day === day);
    // A slot that other settings have taken away leaves its day in its place.
    const slot = ofDay.find((slot) => slot.startTime === startTime);
    const slots = slot ? [slot] : ofDay;
    const blocks = week.blocks.filter((block) => slots.some((slot) => overlap(slot, block)));
    const toCome = slots.filter((slot) => !isOver(slot));
    const block = () => blockSlots(acting, this.service, { chosen: toCome, week: week.slots }, () => this.misfits.announce());
    /** @param {Booking[]} all the day's */
    const bookings = (all) => {
      const shown = all.filter((booking) => !slot || startsIn(slot, booking));
      return shown.length ? this.list.view(shown, board) : empty(t('office.bookings.none'));
    };
    return html`<section class="card stack chosen" aria-labelledby="chosen">
      <div>
        <h2 id="chosen" tabindex="-1">${slot ? stretchText(slot) : dayText(day)}</h2>
        ${slot ? slotFacts(slot) : nothing}
      </div>
      <div class="row spread">
        ${toCome.some((slot) => !slot.blocked) ? html`<button type="button" class="button small" @click=${block}>${slot ? t('office.bookings.blockSlot') : t('office.bookings.blockDay')}</button>` : nothing}
        <button type="button" class="button small quiet" @click=${close}>${t('page.close')}</button>
      </div>
      ${blocks.length ? html`<div><h3>${t('office.bookings.blocked')}</h3>${blockRows(acting, blocks, board)}</div>` : nothing}
      ${this.bookings.view(bookings)}
    </section>`;
  }
}
