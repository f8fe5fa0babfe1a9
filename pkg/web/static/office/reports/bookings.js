// The reports' part on bookings: how full the slots were, who came, and booked beside walk-in.
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { figures, percent, table } from '../figures.js';
import { columnChart } from './charts.js';
import { serviceNameIn } from './names.js';
import { reportRows } from './rows.js';
import { sourceTable } from './tables.js';

/** @typedef {{total: BookingReportRow, days: BookingReportRow[], services: BookingReportRow[], sources: ReportRow[]}} BookingFigures */
/** @typedef {import('./report.js').Report['count']} Count */

/** @param {import('../../lib/api.js').Api} api @param {Fields} query @param {Count} count @param {() => boolean} goOn @returns {Promise<BookingFigures>} */
export async function fetchBookingFigures(api, query, count, goOn) {
  /** @param {string} groupBy @returns {Promise<BookingReportRow[]>} */
  const rows = (groupBy) => reportRows(api, { ...query, groupBy }, goOn, '/reports/bookings');
  const [[total], days, services, sources] = await Promise.all([
    rows(''),
    rows('day'),
    rows('service'),
    reportRows(api, { ...query, groupBy: 'source', count }, goOn),
  ]);
  return { total, days, services, sources };
}

/** Null where there was no place to fill. @param {BookingReportRow} row */
const fillRate = (row) => (row.places ? row.fillRate : null);

/** Null while nobody has come or failed to. @param {BookingReportRow} row */
const noShowRate = (row) => (row.arrived + row.noShows ? row.noShowRate : null);

/** @param {number | null} rate */
const rateText = (rate) => (rate === null ? '–' : percent(rate));

/** @param {string} title @param {string} name @param {BookingReportRow[]} days @param {(row: BookingReportRow) => number | null} rateOf */
const dayChart = (title, name, days, rateOf) =>
  columnChart({
    title,
    across: t('reports.day'),
    labels: days.map((row) => row.day?.slice(5) ?? ''),
    format: (value) => percent(value / 100),
    series: [{ name, values: days.map(rateOf).map((rate) => rate && rate * 100) }],
  });

/** @param {BookingReportRow[]} services */
function serviceTable(services) {
  const title = t('reports.bookings.byService');
  /** @type {[string, (row: BookingReportRow) => View][]} */
  const columns = [
    [t('staff.service'), serviceNameIn],
    [t('reports.bookings.places'), (row) => row.places],
    [t('office.bookings.title'), (row) => row.bookings],
    [t('reports.bookings.fillRate'), (row) => rateText(fillRate(row))],
    [t('office.bookings.overbooked'), (row) => row.overbooked],
    [t('status.booking.ARRIVED'), (row) => row.arrived],
    [t('reports.bookings.late'), (row) => row.late],
    [t('status.booking.NO_SHOW'), (row) => row.noShows],
    [t('reports.bookings.noShowRate'), (row) => rateText(noShowRate(row))],
  ];
  const heads = columns.map(([head]) => head);
  const rows = services.map((row) => columns.map(([, cell]) => cell(row)));
  return html`<section class="card stack"><h2>${title}</h2>${table(title, heads, rows)}</section>`;
}

/** Nothing is drawn for days, or a service, without slots and bookings. @param {BookingFigures} booked @param {Count} count */
export function bookingFigures({ total, days, services, sources }, count) {
  if (!total.places && !total.bookings) return nothing;
  return html`<section class="stack booking-figures" aria-labelledby="booking-figures">
    <h2 id="booking-figures">${t('office.bookings.title')}</h2>
    ${figures([
      [t('office.bookings.title'), total.bookings],
      [t('reports.bookings.fillRate'), rateText(fillRate(total))],
      [t('reports.bookings.noShowRate'), rateText(noShowRate(total))],
      [t('reports.bookings.late'), total.late],
    ])}
    ${sourceTable(sources, count)}
    <div class="columns">
      ${dayChart(t('reports.bookings.fillByDay'), t('reports.bookings.fillRate'), days, fillRate)}
      ${dayChart(t('reports.bookings.noShowsByDay'), t('reports.bookings.noShowRate'), days, noShowRate)}
    </div>
    ${serviceTable(services)}
  </section>`;
}
