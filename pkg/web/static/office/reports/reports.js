// The reports page: which days, and what to take away as CSV.
import { ask, choiceField, field } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { html, nothing, redraw, typed } from '../../lib/screen.js';
import { empty, Fetched } from '../../lib/states.js';
import { addDays } from '../../lib/time.js';
import { asTyped } from '../as-typed.js';
import { downloadCsv } from './csv.js';
import { eraseCustomer } from './erase.js';
import { groupings, overview, serviceNameIn } from './overview.js';
import { reportRows } from './rows.js';

/** A date box reports every keystroke, and is empty or in the year 0002 on the way to 2027. @param {string} day */
const isWhole = (day) => /^[1-9]\d{3}-/.test(day);

export class Reports {
  /** The names of the services that the reports have shown, by type. The branch may have dropped some. @type {Map<string, string>} */
  reported = new Map();
  /** Whether the report on its way needs more than one request. */
  long = false;
  /** How many days up to today are shown; 0 for dates that were typed. */
  lastDays = 7;

  /** @param {import('../main.js').Office} office @param {import('../../lib/hall.js').Scene} scene */
  constructor({ api, branchId, entry }, scene) {
    this.api = api;
    this.admin = entry.holder.role === 'admin';
    this.today = scene.board.day;
    this.query = { branchId, from: addDays(this.today, 1 - this.lastDays), to: this.today, serviceType: '' };
    this.report = this.fetch();
  }

  fetch() {
    const { api, query } = this;
    const goOn = () => {
      if (query !== this.query) return false;
      this.long = true;
      redraw();
      return true;
    };
    this.long = false;
    return new Fetched(async () => {
      /** @type {Promise<Staffing>} */
      const staffing = api.get('/reports/staffing', query);
      const grouped = groupings.map((groupBy) => reportRows(api, { ...query, groupBy }, goOn));
      const report = await Promise.all([Promise.all(grouped), staffing]);
      for (const row of report[0].flat()) {
        if (row.serviceType) this.reported.set(row.serviceType, serviceNameIn(row));
      }
      return report;
    });
  }

  /** A range that a button chose moves on with the business day; dates that were typed stay. @param {Board} board */
  onBoard({ day }) {
    if (day === this.today) return;
    this.today = day;
    if (this.lastDays) this.showLast(this.lastDays);
  }

  /** @param {number} days */
  showLast(days) {
    this.lastDays = days;
    this.narrow({ from: addDays(this.today, 1 - days), to: this.today });
  }

  /** @param {'from' | 'to'} end @param {string} day */
  setDay(end, day) {
    this.lastDays = 0;
    if (isWhole(day)) this.narrow({ [end]: day });
  }

  /** @param {Partial<Reports['query']>} change */
  narrow(change) {
    this.query = { ...this.query, ...change };
    this.report = this.fetch();
    redraw();
  }

  offerCsv() {
    const { branchId, from, to } = this.query;
    ask({
      title: t('Download CSV', '下载 CSV'),
      body: choiceField(t(`From ${from} to ${to}`, `${from} 至 ${to}`), 'what', [
        ['day,service', t('Each day and service', '按日期和业务')],
        ['day,hour', t('Each day and hour', '按日期和时段')],
        ['window', t('Each window', '按窗口')],
        ['operator', t('Each clerk', '按柜员')],
        ['staffing', t('Windows needed', '建议开放窗口数')],
        ['calls', t('Every call, of all services', '全部业务的叫号明细')],
      ]),
      confirm: t('Download', '下载'),
      submit: ({ what }) => {
        const name = `usher-${branchId}-${what.replace(',', '-')}-${from}-${to}.csv`;
        if (what === 'calls') return downloadCsv(this.api, '/calls', { branchId, from, to, limit: 1000 }, name);
        if (what === 'staffing') return downloadCsv(this.api, '/reports/staffing', this.query, name);
        return downloadCsv(this.api, '/reports', { ...this.query, groupBy: what }, name);
      },
    });
  }

  /** @param {import('../../lib/hall.js').Scene} scene */
  view({ board }) {
    const { query, today } = this;
    /** @param {number} days @param {string} text */
    const preset = (days, text) => {
      const pressed = query.from === addDays(today, 1 - days) && query.to === today;
      return html`<button type="button" class="button" aria-pressed=${pressed} @click=${() => this.showLast(days)}>${text}</button>`;
    };
    /** @param {'from' | 'to'} end */
    const dayBox = (end) =>
      html`<input type="date" .value=${asTyped(query[end], (day) => (this.lastDays || isWhole(day) ? day : query[end]))} @change=${(/** @type {Event} */ event) => this.setDay(end, typed(event))} />`;
    const names = new Map(board.services.map((line) => [line.serviceType, line.name]));
    for (const [type, name] of this.reported) {
      if (!names.has(type)) names.set(type, t(`${name} (dropped)`, `${name}（已停办）`));
    }
    const services = html`<select @change=${(/** @type {Event} */ event) => this.narrow({ serviceType: typed(event) })}>
      <option value="">${t('All', '全部')}</option>
      ${[...names].map(([type, name]) => html`<option value=${type} .selected=${type === query.serviceType}>${name}</option>`)}
    </select>`;
    const patience = t('Adding up a long range. This can take a few minutes.', '正在汇总较长时间的数据，可能需要几分钟。');
    const erase = html`<p><button type="button" class="button warn" @click=${() => eraseCustomer(this.api)}>${t('Erase a customer’s data', '删除某位客户的数据')}</button></p>`;
    return html`<div class="row filters">
        ${preset(1, t('Today', '今天'))}${preset(7, t('7 days', '近 7 天'))}${preset(28, t('28 days', '近 28 天'))}
        ${field(t('From', '开始日期'), dayBox('from'))}
        ${field(t('To', '结束日期'), dayBox('to'))}
        ${field(t('Service', '业务'), services)}
        <span class="grow"></span>
        <button type="button" class="button" @click=${() => this.offerCsv()}>${t('Download CSV', '下载 CSV')}</button>
      </div>
      ${this.long && this.report.fetching ? empty(patience) : nothing}
      ${this.report.view(([grouped, staffing]) => overview(grouped, staffing, board, query.serviceType))}${this.admin ? erase : nothing}`;
  }
}
