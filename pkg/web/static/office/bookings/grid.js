// The week as a table: a column for each day, and a row for each time at which a slot starts.
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { empty } from '../../lib/states.js';
import { clockOf, dayOf } from '../../lib/time.js';
import { isOver, timeText, weekdayText } from './times.js';

/** @typedef {{day: string, startTime?: string}} Choice a whole day, or one of its slots */

/** The id of the button that stands for it. @param {Choice} choice */
export const buttonId = ({ day, startTime }) => `calendar-${startTime ?? day}`;

/** From 0 for empty to 4 for full. @param {number} booked @param {number} places */
const shade = (booked, places) => (booked && (booked >= places ? 4 : Math.ceil((3 * booked) / places))) || 0;

/** A business day can run past midnight, and those slots sort last. @param {Slot} slot */
const rowOf = ({ day, startTime }) => `${dayOf(startTime) === day ? 0 : 1} ${clockOf(startTime)}`;

/** When clocks go back, a day has two slots in one row. @param {Slot[]} slots */
function rowsOf(slots) {
  /** @type {Map<string, Slot[]>} */
  const rows = new Map();
  for (const slot of slots) rows.set(rowOf(slot), [...(rows.get(rowOf(slot)) ?? []), slot]);
  return [...rows].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
}

/** A week has hundreds of slots, so Tab stops at the days alone and the arrows go everywhere. @param {KeyboardEvent} event */
function moveFocus(event) {
  const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
  const button = /** @type {HTMLElement} */ (event.target);
  const cell = button.closest('td, th');
  if (!step || event.altKey || !(cell instanceof HTMLTableCellElement)) return;
  event.preventDefault();
  const inColumn = ['ArrowUp', 'ArrowDown'].includes(event.key);
  const around = inColumn ? cell.closest('table') : cell.parentElement;
  const buttons = [...(around?.querySelectorAll(inColumn ? `tr > :nth-child(${cell.cellIndex + 1}) > button` : 'button') ?? [])];
  /** @type {HTMLElement | undefined} */ (buttons[buttons.indexOf(button) + step])?.focus();
}

/** @param {import('./week.js').Week} week @param {string} today @param {Choice | undefined} chosen @param {(choice: Choice) => void} choose */
export function weekGrid({ days, slots, totals }, today, chosen, choose) {
  /** @param {Choice} choice */
  const isChosen = (choice) => Boolean(chosen && buttonId(chosen) === buttonId(choice));
  /** @param {string} day */
  const dayHead = (day) => {
    const { bookings: booked = 0, places = 0 } = totals.find((row) => row.day === day) ?? {};
    const fill = booked || places ? t('office.bookings.bookedOf', { booked, places }) : t('office.bookings.noPlaces');
    return html`<th scope="col" aria-current=${day === today ? 'date' : nothing}>
      <button type="button" class="day" id=${buttonId({ day })} aria-pressed=${isChosen({ day })}
        aria-label=${t('page.labelled', { label: `${weekdayText(day)} ${day.slice(5)}`, text: fill })} @click=${() => choose({ day })}>
        <strong>${weekdayText(day)}</strong> <span>${day.slice(5)}</span>
        <span class="fill"><i .style=${`width: ${booked && Math.min(100, (100 * booked) / places)}%`}></i></span>
        <span>${booked || places ? `${booked}/${places}` : '–'}</span>
      </button>
    </th>`;
  };
  /** @param {Slot} slot */
  const slotButton = (slot) => {
    const { booked = 0, capacity: places = 0, blocked } = slot;
    const state = [t('office.bookings.bookedOf', { booked, places }), ...(blocked ? [t('office.bookings.blocked')] : [])];
    const look = blocked ? 'blocked' : `shade-${shade(booked, places)} ${booked > places ? 'over' : ''}`;
    return html`<button type="button" class="slot shade ${look} ${isOver(slot) ? 'past' : ''}" id=${buttonId(slot)} tabindex=${isChosen(slot) ? 0 : -1}
      aria-pressed=${isChosen(slot)} aria-label=${t('page.labelled', { label: timeText(slot.startTime), text: state.join(t('staff.comma')) })}
      @click=${() => choose({ day: slot.day, startTime: slot.startTime })}>${blocked ? `⊘ ${booked || ''}` : `${booked}/${places}`}</button>`;
  };
  /** @param {Slot[]} row */
  const timeRow = (row) =>
    html`<tr><th scope="row">${clockOf(row[0].startTime)}</th>${days.map((day) => html`<td>${row.filter((slot) => slot.day === day).map(slotButton)}</td>`)}</tr>`;
  return html`<div class="scroll">
      <table class="week" aria-label=${t('office.bookings.calendar')} @keydown=${moveFocus}>
        <thead><tr><td></td>${days.map(dayHead)}</tr></thead>
        <tbody>${rowsOf(slots).map(timeRow)}</tbody>
      </table>
    </div>
    ${slots.length ? html`<small>${t('office.bookings.legend')}</small>` : empty(t('office.bookings.noSlotsThisWeek'))}`;
}
