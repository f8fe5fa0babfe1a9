import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { weekdayName, weekdays } from '../../lib/terms.js';
import { grid, lines, number, panel, text, ticks } from './controls.js';
import { itemBox, itemList } from './lists.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** @param {Spot} span */
const ends = (span) => [
  text(span.at('from'), t('settings.from'), '', { hint: 'HH:MM' }),
  text(span.at('to'), t('settings.to'), t('settings.toHelp'), {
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
            t('settings.on'),
            t('settings.onHelp'),
            weekdays.map((day) => [day, weekdayName(day)]),
          ),
        ),
        tools,
      ),
  });

/** @param {Spot} spot */
const datedSpans = (spot) =>
  itemList(spot, {
    add: t('settings.addDate'),
    fresh: () => ({ from: '09:00', to: '17:00' }),
    draw: (span, tools) =>
      itemBox(
        html`<div class="grid dated">${text(span.at('date'), t('settings.date'), '', { hint: 'YYYY-MM-DD' })}${ends(span)}</div>`,
        tools,
      ),
  });

/** @param {Spot} hours @param {View[]} more stands beside the holidays */
export const openingControls = (hours, ...more) => html`
  <h3>${hours.at('open').caption(t('settings.open'))}</h3>
  ${spans(hours.at('open'), t('settings.addOpeningTime'), { days: weekdays.slice(0, 5), from: '09:00', to: '17:00' })}
  <h3>${hours.at('breaks').caption(t('settings.breaks'))}</h3>
  ${spans(hours.at('breaks'), t('settings.addBreak'), { from: '12:00', to: '13:00' })}
  <h3>${hours.at('dates').caption(t('settings.datesWithHoursOfOwn'))}</h3>
  <p class="soft">${t('settings.replaceThatDaysOpeningTimes')}</p>
  ${datedSpans(hours.at('dates'))}
  ${grid(lines(hours.at('holidays'), t('settings.holidays'), t('settings.holidaysHelp')), ...more)}`;

/** @param {Spot} hours of the branch, or of one service */
export const hoursControls = (hours) =>
  openingControls(
    hours,
    number(
      hours.at('lastTicketMinutes'),
      t('settings.lastTicketBeforeClosingMinutes'),
      t('settings.lastTicketBeforeClosingMinutesHelp'),
      0,
    ),
  );

/** @param {Spot} root */
export const hoursSettings = (root) =>
  panel(t('settings.whenTicketsCanBeTaken'), t('settings.whenTicketsCanBeTakenHelp'), hoursControls(root.at('hours')));
