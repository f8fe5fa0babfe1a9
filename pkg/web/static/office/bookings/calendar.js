// A week of one service: which week and service, and what is chosen in it.
import { field } from '../../lib/dialog.js';
import { icon } from '../../lib/icons.js';
import { t } from '../../lib/language.js';
import { html, live, nothing, redraw, typed } from '../../lib/screen.js';
import { Fetched } from '../../lib/states.js';
import { addDays } from '../../lib/time.js';
import { blockRows } from './blocks.js';
import { Chosen } from './chosen.js';
import { buttonId, weekGrid } from './grid.js';
import { weekOf } from './times.js';
import { fetchWeek } from './week.js';

/** @param {string} id of an element that the next drawing has */
const focusOnceDrawn = (id) => queueMicrotask(() => document.getElementById(id)?.focus());

export class Calendar {
  /** @type {Chosen | null} */
  chosen = null;

  /** @param {import('./misfits.js').Misfits} misfits @param {Service} service @param {string} day any of the week */
  constructor(misfits, service, day) {
    this.misfits = misfits;
    this.service = service;
    this.days = weekOf(day);
    this.week = this.fetch();
  }

  fetch() {
    const { api, branchId } = this.misfits.acting;
    const { service, days } = this;
    return new Fetched(() => fetchWeek(api, { branchId, serviceType: service.serviceType }, days));
  }

  reload() {
    this.week.reload();
    this.chosen?.bookings.reload();
  }

  /** @param {Service} service @param {string} day */
  turnTo(service, day = this.days[0]) {
    this.service = service;
    this.days = weekOf(day);
    this.chosen = null;
    this.week = this.fetch();
    redraw();
  }

  /** The week is fetched again too, so that a slot's count agrees with its list. @param {import('./grid.js').Choice} choice */
  choose(choice) {
    this.chosen = new Chosen(this.misfits, this.service, choice);
    this.week.reload();
    redraw();
    focusOnceDrawn('chosen');
  }

  closeChosen() {
    const { chosen } = this;
    this.chosen = null;
    redraw();
    if (chosen) focusOnceDrawn(buttonId(chosen.choice));
  }

  /** @param {Service[]} services @param {string} today */
  controls(services, today) {
    const { service, days } = this;
    /** @param {number} count @param {string} label @param {View} picture */
    const step = (count, label, picture) =>
      html`<button type="button" class="button" aria-label=${label} title=${label} @click=${() => this.turnTo(service, addDays(days[0], count))}>${picture}</button>`;
    const choice = html`<select @change=${(/** @type {Event} */ event) => this.turnTo(services[Number(typed(event))])}>
      ${services.map(({ serviceType, name }, index) => html`<option value=${index} .selected=${live(serviceType === service.serviceType)}>${name}</option>`)}
    </select>`;
    return html`<div class="row filters">
      ${field(t('staff.service'), choice)}
      ${step(-7, t('office.bookings.previousWeek'), icon('back'))}
      <button type="button" class="button" aria-pressed=${days.includes(today)} @click=${() => this.turnTo(service, today)}>${t('office.bookings.thisWeek')}</button>
      ${step(7, t('office.bookings.nextWeek'), icon('arrow'))}
      <h2 class="week-name" aria-live="polite">${t('reports.fromTo', { from: days[0], to: days[6] })}</h2>
    </div>`;
  }

  /** @param {Service[]} services those that take bookings @param {Board} board */
  view(services, board) {
    const { chosen } = this;
    /** @param {Block[]} blocks */
    const blockCard = (blocks) =>
      html`<section class="card week-blocks"><h2>${t('office.bookings.blocksThisWeek')}</h2>${blockRows(this.misfits.acting, blocks, board)}</section>`;
    /** @param {import('./week.js').Week} week */
    const drawn = (week) => html`<div class="calendar">
        <div class="card stack">${weekGrid(week, board.day, chosen?.choice, (choice) => this.choose(choice))}</div>
        ${chosen?.view(week, board, () => this.closeChosen())}
      </div>
      ${week.blocks.length ? blockCard(week.blocks) : nothing}`;
    return html`${this.controls(services, board.day)}${this.week.view(drawn)}`;
  }
}
