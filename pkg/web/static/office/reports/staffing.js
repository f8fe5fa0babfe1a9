import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { empty } from '../../lib/states.js';
import { weekdayName, weekdays } from '../../lib/terms.js';
import { duration, table } from '../figures.js';

const SHADES = 4;

/** @param {number} hour */
export const hourName = (hour) => `${String(hour).padStart(2, '0')}:00`;

/** Every hour from the first to the last of these. @param {number[]} hours */
export function hoursSpanning(hours) {
  const first = Math.min(...hours);
  return Array.from({ length: hours.length && Math.max(...hours) - first + 1 }, (_, i) => first + i);
}

/** What the table takes for granted, where that is not so in this branch. @param {Board} board @param {string} serviceType */
function caveat({ windows, services }, serviceType) {
  const atWork = windows.map((window) => window.serviceTypes).filter((types) => types.length);
  if (serviceType) {
    if (!atWork.some((types) => types.includes(serviceType) && types.length > 1)) return '';
    return t('reports.countsWindowsThatServeOnly');
  }
  if (atWork.every((types) => services.every((line) => types.includes(line.serviceType)))) return '';
  return t('reports.treatsAllWindowsAsOne');
}

/** @param {Staffing} staffing @param {Board} board @param {string} serviceType empty for all */
export function staffingTable({ items, targetWaitSeconds, targetPercent }, board, serviceType) {
  const title = t('reports.windowsNeeded');
  const hours = hoursSpanning(items.map((shift) => shift.hour));
  const most = Math.max(1, ...items.map((shift) => shift.windows));
  /** @param {number} weekday @param {number} hour */
  const cell = (weekday, hour) => {
    const shift = items.find((shift) => shift.weekday === weekday && shift.hour === hour);
    if (!shift) return html`<span class="shade shade-0">–</span>`;
    const arrivals = shift.arrivalsPerHour.toFixed(1);
    return html`<span class="shade shade-${Math.ceil((SHADES * shift.windows) / most)}" title=${t('reports.arrivalsHour', { arrivals })}>${shift.windows}</span>`;
  };
  const rows = weekdays.map((day, i) => [weekdayName(day), ...hours.map((hour) => cell(i + 1, hour))]);
  const target = duration(targetWaitSeconds);
  const warning = items.length ? caveat(board, serviceType) : '';
  return html`<section class="card stack staffing">
    <div>
      <h2>${title}</h2>
      <p class="soft">${t('reports.toCallWithin', { targetPercent, target })}</p>
    </div>
    ${warning && html`<p class="banner">${warning}</p>`}
    ${items.length ? table(title, [t('reports.dayLabel'), ...hours.map(hourName)], rows) : empty(t('reports.needsHourThatOver'))}
  </section>`;
}
