import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { weekdayName, weekdays } from '../../lib/terms.js';
import { grid, lines, number, panel, text, ticks } from './controls.js';
import { itemBox, itemList } from './lists.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** @param {Spot} span */
const ends = (span) => [
  text(span.at('from'), t('From', '开始'), '', { hint: 'HH:MM' }),
  text(span.at('to'), t('To', '结束'), t('Earlier than the start means the next day.', '早于开始时间表示次日。'), {
    hint: 'HH:MM',
  }),
];

/** @param {Spot} spot @param {string} add @param {Fields} usual */
export const spans = (spot, add, usual) =>
  itemList(spot, {
    add,
    fresh: () => structuredClone(usual),
    draw: (span, tools) =>
      itemBox(
        grid(
          ...ends(span),
          ticks(
            span.at('days'),
            t('On', '适用于'),
            t('With none ticked, every day.', '不选表示每天。'),
            weekdays.map((day) => [day, weekdayName(day)]),
          ),
        ),
        tools,
      ),
  });

/** @param {Spot} spot */
const datedSpans = (spot) =>
  itemList(spot, {
    add: t('Add a date', '添加日期'),
    fresh: () => ({ from: '09:00', to: '17:00' }),
    draw: (span, tools) =>
      itemBox(
        html`<div class="grid dated">${text(span.at('date'), t('Date', '日期'), '', { hint: 'YYYY-MM-DD' })}${ends(span)}</div>`,
        tools,
      ),
  });

/** @param {Spot} hours of the branch, or of one service */
export const hoursControls = (hours) => html`
  <h3>${hours.at('open').caption(t('Open', '营业时段'))}</h3>
  ${spans(hours.at('open'), t('Add opening time', '添加营业时段'), { days: weekdays.slice(0, 5), from: '09:00', to: '17:00' })}
  <h3>${hours.at('breaks').caption(t('Breaks', '休息时段'))}</h3>
  ${spans(hours.at('breaks'), t('Add break', '添加休息时段'), { from: '12:00', to: '13:00' })}
  <h3>${hours.at('dates').caption(t('Dates with hours of their own', '特殊日期'))}</h3>
  <p class="soft">${t(
    'These replace that day’s opening times and breaks, on a holiday too. For a break, add the date twice.',
    '当天按这里的时段取号，取代平时的营业和休息时段，节假日也一样，可用于调休。如需午休，请将同一日期添加两次。',
  )}</p>
  ${datedSpans(hours.at('dates'))}
  ${grid(
    lines(
      hours.at('holidays'),
      t('Holidays', '节假日'),
      t(
        'Days without tickets, one a line: 2027-10-01, or a range such as 2027-10-01..2027-10-07.',
        '不放号的日期，每行一个，如 2027-10-01；连续多天可写 2027-10-01..2027-10-07。',
      ),
    ),
    number(
      hours.at('lastTicketMinutes'),
      t('Last ticket before closing (minutes)', '提前停止取号（分钟）'),
      t('Taking stops this long before each opening time ends.', '在每个营业时段结束前这么久停止取号。'),
      0,
    ),
  )}`;

/** @param {Spot} root */
export const hoursSettings = (root) =>
  panel(
    t('When tickets can be taken', '取号时间'),
    t(
      'Without opening times, always. Hours never stop a window from calling those who wait.',
      '未设置营业时段时全天可取号。营业时间不影响窗口继续叫号。',
    ),
    hoursControls(root.at('hours')),
  );
