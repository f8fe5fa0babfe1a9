// Choosing a free slot of one service: first its day, then its time.
import { anyone } from '../lib/api.js';
import { dayText, slotPages } from '../lib/booked.js';
import { defaults } from '../lib/defaults.js';
import { t } from '../lib/language.js';
import { html, nothing, repeat } from '../lib/screen.js';
import { empty, Fetched } from '../lib/states.js';
import { addDays, clockOf, dayOf } from '../lib/time.js';

const DAYS_AT_ONCE = 12;

/** The refusals that another slot may not meet. @param {import('../lib/api.js').Refusal} refusal */
export const slotIsGone = ({ error }) => error === 'SLOT_FULL' || error === 'SLOT_NOT_OFFERED';

/** By the calendar, since a customer does not know that a business day may run past midnight. @param {string[]} times */
const daysOf = (times) => [...new Set(times.map(dayOf))];

export class FreeSlots {
  daysShown = DAYS_AT_ONCE;

  /** @param {Board} board @param {Service} service */
  constructor(board, { serviceType, booking }) {
    const to = addDays(board.day, booking?.daysAhead ?? defaults.QueueBookingSettings.daysAhead);
    this.query = { branchId: board.branchId, serviceType, to };
    this.times = new Fetched(() => this.fetch());
  }

  /** Reads on until it has a day more than is shown, which tells that there are more. */
  async fetch() {
    /** @type {string[]} */
    const times = [];
    for await (const page of slotPages(anyone, this.query)) {
      times.push(...page.items.filter(({ free }) => free > 0).map(({ startTime }) => startTime));
      if (daysOf(times).length > this.daysShown) break;
    }
    return times;
  }

  showMore() {
    this.daysShown += DAYS_AT_ONCE;
    this.times.reload();
  }
}

/** @param {FreeSlots} slots @param {string[]} days @param {(day: string) => void} pick */
function dayChoice(slots, days, pick) {
  if (!days.length) return empty(t('phone.noFreeDays'));
  /** @param {string} day */
  const choose = (day) => {
    // The days may have been on the screen for a long time.
    slots.times.reload();
    pick(day);
  };
  /** @param {string} day */
  const button = (day) =>
    html`<button type="button" class="button" @click=${() => choose(day)}>
      <small>${dayText(day, { weekday: 'long' })}</small> ${dayText(day, { day: 'numeric', month: 'short' })}
    </button>`;
  const more = html`<button type="button" class="button quiet" @click=${() => slots.showMore()}>${t('phone.laterDays')}</button>`;
  return html`<div class="days">${repeat(days.slice(0, slots.daysShown), String, button)}</div>${days.length > slots.daysShown ? more : nothing}`;
}

/** @param {string[]} times @param {(startTime: string) => void} pick */
function timeChoice(times, pick) {
  if (!times.length) return empty(t('phone.noFreeTimes'));
  const clocks = times.map(clockOf);
  // When the clocks go back, an hour comes twice.
  const twice = new Set(clocks).size < clocks.length;
  /** @param {string} time */
  const button = (time) =>
    html`<button type="button" class="button number" @click=${() => pick(time)}>
      ${clockOf(time)} ${twice ? html`<small dir="ltr">UTC${time.slice(19).replace('Z', '')}</small>` : nothing}
    </button>`;
  return html`<div class="times">${repeat(times, String, button)}</div>`;
}

/**
 * The second half of a double tap on a day must not choose the time that has appeared under the finger.
 * Keyboards and screen readers click with a count of 0 or 1.
 */
const singleTaps = {
  capture: true,
  /** @param {MouseEvent} event */
  handleEvent: (event) => event.detail > 1 && event.stopPropagation(),
};

/**
 * @param {FreeSlots} slots @param {string} day '' until one is chosen @param {(day: string, startTime?: string) => void} pick
 * @param {string} [own] the time that a booking is to leave
 */
export function slotChoice(slots, day, pick, own) {
  /** @param {string[]} times */
  const choice = (times) =>
    day
      ? timeChoice(
          times.filter((time) => dayOf(time) === day),
          (startTime) => pick(day, startTime),
        )
      : dayChoice(slots, daysOf(times), pick);
  return html`<section class="stack" aria-labelledby="slots" @click=${singleTaps}>
    <h2 id="slots">${day ? t('phone.chooseTime', { day: dayText(day) }) : t('phone.chooseDay')}</h2>
    ${slots.times.view((times) => choice(times.filter((time) => time !== own)))}
  </section>`;
}
