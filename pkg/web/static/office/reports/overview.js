// What the reports page draws from its rows.
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { duration, figures, meanStars, percent } from '../figures.js';
import { hasOutcomes } from '../uses.js';
import { bookingFigures } from './bookings.js';
import { barChart, columnChart } from './charts.js';
import { serviceNameIn, windowNameIn } from './names.js';
import { hourName, hoursSpanning, staffingTable } from './staffing.js';
import { breakdown, countedName, ifFinished, outcomeTable } from './tables.js';

/** @typedef {import('./report.js').Report} Report */

/** @param {Report} report @param {boolean} rated */
function headlines({ count, total, visits }, rated) {
  /** @type {[string, string | number][]} */
  const named = [
    [countedName(count), total.issued],
    [t('reports.medianWait'), ifFinished(total, duration(total.medianWaitSeconds))],
    [t('reports.inWithin'), ifFinished(total, duration(total.p90WaitSeconds))],
    [t('reports.withinTarget'), ifFinished(total, percent(total.withinTargetRate))],
    [t('reports.missRate'), percent(total.missRate)],
  ];
  if (visits) named.unshift([t('reports.visits'), visits.issued]);
  // A total of stages has a visit's rating once for each of them.
  const once = visits ?? total;
  if (rated) named.push([t('reports.starsOfRatings', { count: once.ratings }), meanStars(once)]);
  return figures(named);
}

/** @param {ReportRow[]} rows by hour @param {Report['count']} count */
function hourCharts(rows, count) {
  const hours = hoursSpanning(rows.flatMap((row) => row.hour ?? []));
  const byHour = hours.map((hour) => rows.find((row) => row.hour === hour));
  const along = { across: t('reports.hour'), labels: hours.map(hourName) };
  /** @param {'medianWaitSeconds' | 'p90WaitSeconds'} figure */
  const minutes = (figure) => byHour.map((row) => (row?.finished ? row[figure] / 60 : null));
  return [
    columnChart({
      ...along,
      title: count === 'stages' ? t('reports.stagesByHour') : t('reports.arrivalsByHour'),
      format: String,
      series: [{ name: countedName(count), values: byHour.map((row) => row?.issued ?? 0) }],
    }),
    columnChart({
      ...along,
      title: t('reports.waitsInMinutes'),
      format: (value) => String(Number(value.toFixed(1))),
      series: [
        { name: t('reports.median'), values: minutes('medianWaitSeconds') },
        { name: t('reports.90thPercentile'), values: minutes('p90WaitSeconds') },
      ],
    }),
  ];
}

/** @param {ReportRow[]} days */
const missChart = (days) =>
  columnChart({
    title: t('reports.missRateByDay'),
    across: t('reports.day'),
    labels: days.map((row) => row.day?.slice(5) ?? ''),
    format: (value) => percent(value / 100),
    series: [{ name: t('reports.missRate'), values: days.map((row) => (row.issued ? row.missRate * 100 : null)) }],
  });

/** @param {ReportRow[]} windows @param {Board} board */
const windowChart = (windows, board) =>
  barChart({
    title: t('reports.finishedAtEachWindow'),
    across: t('reports.window'),
    labels: windows.map((row) => windowNameIn(row, board)),
    format: String,
    series: [{ name: t('reports.finished'), values: windows.map((row) => row.finished) }],
  });

/** @param {Report} report @param {import('../../lib/hall.js').Scene} scene @param {string} serviceType empty for all @param {boolean} rated */
export function overview(report, { board, branch }, serviceType, rated) {
  const { count, by } = report;
  const windows = by.windows.filter((row) => row.windowNo);
  /** @param {string} title @param {string} across @param {ReportRow[]} rows @param {(row: ReportRow) => string | undefined} nameOf */
  const tableOf = (title, across, rows, nameOf) => breakdown({ title, across, rows, nameOf }, count, rated);
  return html`${headlines(report, rated)}
    <div class="columns">${hourCharts(by.hours, count)}${missChart(by.days)}${windowChart(windows, board)}</div>
    ${staffingTable(report.staffing, board, serviceType)}
    ${tableOf(t('reports.byService'), t('staff.service'), by.services, serviceNameIn)}
    ${count || rated ? tableOf(t('reports.byWindow'), t('reports.window'), windows, (row) => windowNameIn(row, board)) : nothing}
    ${tableOf(t('reports.byClerk'), t('reports.clerk'), by.operators, (row) => row.operatorId)}
    ${hasOutcomes(branch, serviceType) || by.outcomes.some((row) => row.outcome) ? outcomeTable(by.outcomes, branch) : nothing}
    ${report.booked ? bookingFigures(report.booked, count) : nothing}`;
}
