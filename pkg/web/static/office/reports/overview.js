// What the reports page draws from its rows.
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { windowLabel } from '../../lib/terms.js';
import { duration, figures, percent, table } from '../figures.js';
import { nameIn } from '../settings/ids.js';
import { barChart, columnChart } from './charts.js';
import { hourName, hoursSpanning, staffingTable } from './staffing.js';

/** The ways the page groups a report; '' is the total. */
export const groupings = ['', 'hour', 'day', 'service', 'window', 'operator'];

/** The server gives the id for the name of a service that the branch has forgotten. @param {ReportRow} row */
export const serviceNameIn = ({ serviceType = '', serviceName = serviceType }) =>
  serviceName === serviceType ? nameIn(serviceType) : serviceName;

/** Waits are those of finished tickets, so without any there is no figure. @param {ReportRow} row @param {string} text */
const ifFinished = (row, text) => (row.finished ? text : '–');

/** @param {ReportRow} total */
const headlines = (total) =>
  figures([
    [t('reports.tickets'), total.issued],
    [t('reports.medianWait'), ifFinished(total, duration(total.medianWaitSeconds))],
    [t('reports.inWithin'), ifFinished(total, duration(total.p90WaitSeconds))],
    [t('reports.withinTarget'), ifFinished(total, percent(total.withinTargetRate))],
    [t('reports.missRate'), percent(total.missRate)],
  ]);

/** @param {ReportRow[]} rows by hour */
function hourCharts(rows) {
  const hours = hoursSpanning(rows.flatMap((row) => row.hour ?? []));
  const byHour = hours.map((hour) => rows.find((row) => row.hour === hour));
  const along = { across: t('reports.hour'), labels: hours.map(hourName) };
  /** @param {'medianWaitSeconds' | 'p90WaitSeconds'} figure */
  const minutes = (figure) => byHour.map((row) => (row?.finished ? row[figure] / 60 : null));
  return [
    columnChart({
      ...along,
      title: t('reports.arrivalsByHour'),
      format: String,
      series: [{ name: t('reports.tickets'), values: byHour.map((row) => row?.issued ?? 0) }],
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
    labels: windows.map(({ windowNo = '' }) =>
      windowLabel(windowNo, board.windows.find((window) => window.windowNo === windowNo)?.name),
    ),
    format: String,
    series: [{ name: t('reports.finished'), values: windows.map((row) => row.finished) }],
  });

/** @param {string} title @param {string} across @param {ReportRow[]} rows @param {(row: ReportRow) => string | undefined} nameOf */
function breakdown(title, across, rows, nameOf) {
  const named = rows.filter(nameOf);
  const heads = [
    across,
    t('reports.tickets'),
    t('reports.finished'),
    t('reports.missRate'),
    t('staff.meanWait'),
    t('staff.meanService'),
  ];
  /** @param {ReportRow} row */
  const cells = (row) => [
    nameOf(row),
    row.issued,
    row.finished,
    percent(row.missRate),
    ifFinished(row, duration(row.avgWaitSeconds)),
    ifFinished(row, duration(row.avgServiceSeconds)),
  ];
  return named.length
    ? html`<section class="card stack"><h2>${title}</h2>${table(title, heads, named.map(cells))}</section>`
    : '';
}

/**
 * @param {ReportRow[][]} grouped one list for each of the groupings
 * @param {Staffing} staffing @param {Board} board @param {string} serviceType empty for all
 */
export function overview([[total], hours, days, services, windows, operators], staffing, board, serviceType) {
  return html`${headlines(total)}
    <div class="columns">${hourCharts(hours)}${missChart(days)}${windowChart(
      windows.filter((row) => row.windowNo),
      board,
    )}</div>
    ${staffingTable(staffing, board, serviceType)}
    ${breakdown(t('reports.byService'), t('staff.service'), services, serviceNameIn)}
    ${breakdown(t('reports.byClerk'), t('reports.clerk'), operators, (row) => row.operatorId)}`;
}
