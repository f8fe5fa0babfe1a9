import { t } from '../lib/language.js';
import { html } from '../lib/screen.js';

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60) return t('office.seconds', { seconds: Math.round(seconds) });
  const minutes = (seconds / 60).toFixed(seconds < 600 ? 1 : 0);
  return t('office.minutes', { minutes });
}

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${Number((share * 100).toFixed(1))}%`;

/** @param {ReportRow} row */
export const meanStars = ({ ratings, avgStars }) => (ratings ? avgStars.toFixed(1) : '–');

/** @param {number} count from 1 to 5 */
export const stars = (count) =>
  html`<span class="star-row" role="img" aria-label=${t('office.starsOfFive', { stars: count })}>${'★'.repeat(count).padEnd(5, '☆')}</span>`;

/** @param {[string, string | number][]} named */
export const figures = (named) =>
  html`<dl class="figures">${named.map(([name, value]) => html`<div class="card"><dt>${name}</dt><dd class="number">${value}</dd></div>`)}</dl>`;

/** @param {string} label @param {string[]} heads @param {View[][]} rows */
export const table = (label, heads, rows) =>
  html`<div class="scroll" role="group" aria-label=${label} tabindex="0">
    <table>
      <thead><tr>${heads.map((head) => (head ? html`<th scope="col">${head}</th>` : html`<td></td>`))}</tr></thead>
      <tbody>${rows.map(([first, ...rest]) => html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;
