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
    return t(
      'This counts windows that serve only this service. Some of yours serve others too, which takes more.',
      '此表按窗口只办理该业务计算。本网点有窗口兼办其他业务，实际需要更多。',
    );
  }
  if (atWork.every((types) => services.every((line) => types.includes(line.serviceType)))) return '';
  return t(
    'This treats all windows as one pool that serves every line. Yours are specialised, so you may need more: choose a service above to see its own needs.',
    '此表假定每个窗口都能办理所有业务。本网点的窗口各有分工，实际可能需要更多；请在上方选择一项业务，查看其所需的窗口数。',
  );
}

/** @param {Staffing} staffing @param {Board} board @param {string} serviceType empty for all */
export function staffingTable({ items, targetWaitSeconds, targetPercent }, board, serviceType) {
  const title = t('Windows needed', '建议开放窗口数');
  const hours = hoursSpanning(items.map((shift) => shift.hour));
  const most = Math.max(1, ...items.map((shift) => shift.windows));
  /** @param {number} weekday @param {number} hour */
  const cell = (weekday, hour) => {
    const shift = items.find((shift) => shift.weekday === weekday && shift.hour === hour);
    if (!shift) return html`<span class="shade shade-0">–</span>`;
    const arrivals = shift.arrivalsPerHour.toFixed(1);
    return html`<span class="shade shade-${Math.ceil((SHADES * shift.windows) / most)}" title=${t(`${arrivals} arrivals an hour`, `每小时到客 ${arrivals} 位`)}>${shift.windows}</span>`;
  };
  const rows = weekdays.map((day, i) => [weekdayName(day), ...hours.map((hour) => cell(i + 1, hour))]);
  const target = duration(targetWaitSeconds);
  const warning = items.length ? caveat(board, serviceType) : '';
  return html`<section class="card stack staffing">
    <div>
      <h2>${title}</h2>
      <p class="soft">${t(`To call ${targetPercent}% within ${target}, from these days’ arrivals and service times.`, `根据所选日期的客流和办理时长，使 ${targetPercent}% 的客户在 ${target}内被叫到。`)}</p>
    </div>
    ${warning && html`<p class="banner">${warning}</p>`}
    ${items.length ? table(title, [t('Day', '星期'), ...hours.map(hourName)], rows) : empty(t('This needs an hour that is over and had visits.', '至少需要一个已结束且有客流的时段。'))}
  </section>`;
}
