// The reports' tables: by service, window or clerk, and by outcome.
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { empty } from '../../lib/states.js';
import { duration, meanStars, percent, table } from '../figures.js';
import { outcomeNameIn, serviceNameIn } from './names.js';

/** @typedef {import('./report.js').Report} Report */

/** Waits are those of finished tickets, so without any there is no figure. @param {ReportRow} row @param {string} text */
export const ifFinished = (row, text) => (row.finished ? text : '–');

/** What a report's counts are of. @param {Report['count']} count */
export const countedName = (count) =>
  ({ '': t('reports.tickets'), tickets: t('reports.visits'), stages: t('reports.stages') })[count];

/** @param {string} title @param {View} body */
const card = (title, body) => html`<section class="card stack"><h2>${title}</h2>${body}</section>`;

/**
 * @param {{title: string, across: string, rows: ReportRow[], nameOf: (row: ReportRow) => string | undefined}} grouped
 * @param {Report['count']} count @param {boolean} rated
 */
export function breakdown({ title, across, rows, nameOf }, count, rated) {
  const named = rows.filter(nameOf);
  const heads = [
    across,
    countedName(count),
    t('reports.finished'),
    t('reports.missRate'),
    t('staff.meanWait'),
    t('staff.meanService'),
    ...(rated ? [t('reports.ratings'), t('reports.meanStars')] : []),
  ];
  /** @param {ReportRow} row */
  const cells = (row) => [
    nameOf(row),
    row.issued,
    row.finished,
    percent(row.missRate),
    ifFinished(row, duration(row.avgWaitSeconds)),
    ifFinished(row, duration(row.avgServiceSeconds)),
    ...(rated ? [row.ratings, meanStars(row)] : []),
  ];
  return named.length ? card(title, table(title, heads, named.map(cells))) : nothing;
}

/** A service that neither lists outcomes nor was given any is left out. @param {ReportRow[]} rows by service and outcome @param {Branch} branch */
export function outcomeTable(rows, branch) {
  const title = t('reports.byOutcome');
  const finished = rows.filter((row) => row.finished);
  const listing = [...branch.services.filter((service) => service.outcomes), ...finished.filter((row) => row.outcome)];
  const shown = [...new Set(listing.map(({ serviceType }) => serviceType))].flatMap((type) => {
    const own = finished.filter((row) => row.serviceType === type).sort((a, b) => b.finished - a.finished);
    const all = own.reduce((sum, row) => sum + row.finished, 0);
    return own.map((row) => [
      serviceNameIn(row),
      outcomeNameIn(row) || t('reports.noneGiven'),
      row.finished,
      percent(row.finished / all),
      duration(row.avgServiceSeconds),
    ]);
  });
  const heads = [
    t('staff.service'),
    t('reports.outcome'),
    t('reports.finished'),
    t('reports.shareOfService'),
    t('staff.meanService'),
  ];
  return card(title, shown.length ? table(title, heads, shown) : empty(t('reports.nothingInTheseDays')));
}

/** @param {ReportRow[]} rows by source @param {Report['count']} count */
export function sourceTable(rows, count) {
  const title = t('reports.bookings.bySource');
  const heads = [
    '',
    countedName(count),
    t('reports.finished'),
    t('staff.meanWait'),
    t('reports.inWithin'),
    t('reports.withinTarget'),
    t('staff.meanService'),
  ];
  /** @param {ReportRow} row */
  const cells = (row) => [
    row.source === 'booked' ? t('status.booking.BOOKED') : t('reports.bookings.walkIn'),
    row.issued,
    row.finished,
    ifFinished(row, duration(row.avgWaitSeconds)),
    ifFinished(row, duration(row.p90WaitSeconds)),
    ifFinished(row, percent(row.withinTargetRate)),
    ifFinished(row, duration(row.avgServiceSeconds)),
  ];
  return rows.length
    ? card(title, html`${table(title, heads, rows.map(cells))}<small>${t('reports.bookings.bySourceHelp')}</small>`)
    : nothing;
}
