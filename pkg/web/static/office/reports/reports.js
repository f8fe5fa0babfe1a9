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
      title: t('reports.downloadCsv'),
      body: choiceField(t('reports.fromTo', { from, to }), 'what', [
        ['day,service', t('reports.eachDayAndService')],
        ['day,hour', t('reports.eachDayAndHour')],
        ['window', t('reports.eachWindow')],
        ['operator', t('reports.eachClerk')],
        ['staffing', t('reports.windowsNeeded')],
        ['calls', t('reports.everyCall')],
      ]),
      confirm: t('reports.download'),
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
      if (!names.has(type)) names.set(type, t('reports.droppedName', { name }));
    }
    const services = html`<select @change=${(/** @type {Event} */ event) => this.narrow({ serviceType: typed(event) })}>
      <option value="">${t('reports.all')}</option>
      ${[...names].map(([type, name]) => html`<option value=${type} .selected=${type === query.serviceType}>${name}</option>`)}
    </select>`;
    const patience = t('reports.addingUpLongRange');
    const erase = html`<p><button type="button" class="button warn" @click=${() => eraseCustomer(this.api)}>${t('reports.eraseCustomersData')}</button></p>`;
    return html`<div class="row filters">
        ${preset(1, t('reports.today'))}${preset(7, t('reports.days'))}${preset(28, t('reports.daysLabel'))}
        ${field(t('reports.from'), dayBox('from'))}
        ${field(t('reports.to'), dayBox('to'))}
        ${field(t('staff.service'), services)}
        <span class="grow"></span>
        <button type="button" class="button" @click=${() => this.offerCsv()}>${t('reports.downloadCsv')}</button>
      </div>
      ${this.long && this.report.fetching ? empty(patience) : nothing}
      ${this.report.view(([grouped, staffing]) => overview(grouped, staffing, board, query.serviceType))}${this.admin ? erase : nothing}`;
  }
}
