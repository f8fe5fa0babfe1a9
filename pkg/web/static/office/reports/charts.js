// Charts drawn with plain elements, so that they reflow and their text stays readable. Each has its numbers in a table.
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { empty } from '../../lib/states.js';
import { table } from '../figures.js';

const MAX_LABELS = 8;

/** @typedef {{name: string, values: (number | null)[]}} Series null is a gap */
/** @typedef {{title: string, across: string, labels: string[], series: Series[], format: (value: number) => string}} Chart */

/** A round top for the scale whose half is round too. @param {number} most */
function ceiling(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return unit * ([2, 4, 6, 8, 10].find((step) => step * unit >= most) ?? 10);
}

/** @param {Chart} chart */
const highest = ({ series }) => Math.max(0, ...series.flatMap(({ values }) => values.map((value) => value ?? 0)));

/** @param {Chart} chart @param {View} picture */
function framed({ title, across, labels, series, format }, picture) {
  const rows = labels.map((label, i) => [label, ...series.map(({ values }) => (values[i] === null ? '–' : format(values[i])))]);
  const legend = html`<p class="row legend">${series.map(({ name }, n) => html`<span><i class="series-${n}"></i>${name}</span>`)}</p>`;
  const body = html`<div role="img" aria-label=${title}>${picture}</div>
    <details><summary>${t('reports.numbers')}</summary>${table(title, [across, ...series.map(({ name }) => name)], rows)}</details>`;
  return html`<section class="card stack chart">
    <div class="row spread"><h2>${title}</h2>${series.length > 1 ? legend : nothing}</div>
    ${labels.length ? body : empty(t('reports.nothingInTheseDays'))}
  </section>`;
}

/** @param {Chart} chart */
export function columnChart(chart) {
  const { labels, series, format } = chart;
  const top = ceiling(highest(chart));
  const every = Math.ceil(labels.length / MAX_LABELS);
  /** @param {string} label @param {number} i */
  const column = (label, i) => html`<div class="column">
    ${series.map(({ name, values }, n) => html`<i class="series-${n}" title="${label} ${name}: ${format(values[i] ?? 0)}" .style=${`height: ${(100 * (values[i] ?? 0)) / top}%`}></i>`)}
    <span>${i % every ? '' : label}</span>
  </div>`;
  return framed(
    chart,
    html`<div class="plot">
    <div class="scale">${[top, top / 2, 0].map((mark) => html`<span>${format(mark)}</span>`)}</div>
    <div class="plot-columns">${labels.map(column)}</div>
  </div>`,
  );
}

/** @param {Chart} chart its first series is drawn */
export function barChart(chart) {
  const [{ values }] = chart.series;
  const top = Math.max(highest(chart), 1);
  /** @param {string} label @param {number} i */
  const bar = (label, i) =>
    html`<span>${label}</span><span><i class="series-0" .style=${`width: ${(100 * (values[i] ?? 0)) / top}%`}></i></span><b class="number">${chart.format(values[i] ?? 0)}</b>`;
  return framed(chart, html`<div class="bars">${chart.labels.map(bar)}</div>`);
}
