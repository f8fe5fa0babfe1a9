// Choosing a slot in a dialog. One that customers cannot book is offered too, but takes a tick that says why.
import { asRefusal, Refusal } from '../../lib/api.js';
import { MAX_DAYS_AHEAD, slotPages } from '../../lib/booked.js';
import { defaults } from '../../lib/defaults.js';
import { t } from '../../lib/language.js';
import { html, keyed, live, nothing, repeat } from '../../lib/screen.js';
import { empty } from '../../lib/states.js';
import { addDays, clockOf, secondsSince } from '../../lib/time.js';
import { serviceIn } from '../../lib/visit-words.js';
import { dayField } from './day-field.js';
import { DialogPart, redrawDialog } from './dialog-part.js';
import { dayText } from './words.js';

/** @param {Slot} slot */
function roomText({ blocked, free }) {
  if (blocked) return t('desk.booking.blocked');
  return free ? t('desk.booking.free', { count: free }) : t('desk.booking.full');
}

/** @param {string} name @param {string} label @param {string} help */
const consent = (name, label, help) =>
  html`<label class="tick banner caution"><input type="checkbox" name=${name} required /><span>${label}<small>${help}</small></span></label>`;

export class SlotChoice {
  /** @type {HTMLDialogElement | undefined} */
  dialog;
  startTime = '';
  /** What came of looking for a free day, if none was found. */
  outlook = '';
  /** While a request is unanswered, its own booking could make its slot look full. */
  frozen = false;

  /** @param {import('./agenda.js').Agenda} agenda @param {string} serviceType @param {string} day
   * @param {() => string} ownTime that of the booking which is being moved */
  constructor(agenda, serviceType, day, ownTime = () => '') {
    this.agenda = agenda;
    this.serviceType = serviceType;
    this.day = day;
    if (day < agenda.today) this.day = agenda.today;
    this.ownTime = ownTime;
    this.slots = this.fetchAnew();
  }

  /** @param {HTMLDialogElement} dialog */
  showIn(dialog) {
    this.dialog = dialog;
    this.slots.dialog = dialog;
    this.agenda.keepCurrent(dialog, () => this.frozen || this.slots.reload());
  }

  get line() {
    return { branchId: this.agenda.scene.branch.branchId, serviceType: this.serviceType };
  }

  /** Staff can book a slot for as long as checking in at once would keep its time. */
  fetchAnew() {
    const { day, serviceType } = this;
    const settings = serviceIn(this.agenda.scene.branch, serviceType)?.booking;
    const lateSeconds = 60 * (settings?.lateMinutes ?? defaults.QueueBookingSettings.lateMinutes);
    const slots = new DialogPart(async () => {
      /** @type {Slots} */
      const { items } = await this.agenda.api.get('/slots', { ...this.line, from: day, all: true });
      return items.filter((slot) => secondsSince(slot.startTime) <= lateSeconds);
    });
    slots.dialog = this.dialog;
    return slots;
  }

  /** @param {string} day @param {string} serviceType */
  show(day, serviceType = this.serviceType) {
    Object.assign(this, { day, serviceType, startTime: '', outlook: '' });
    this.slots = this.fetchAnew();
    redrawDialog(this.dialog);
  }

  /** The first after this one on which anybody could book. */
  async nextFreeDay() {
    const days = { from: addDays(this.day, 1), to: addDays(this.day, MAX_DAYS_AHEAD) };
    for await (const page of slotPages(this.agenda.api, { ...this.line, ...days })) {
      const slot = page.items.find(({ free }) => free);
      if (slot) return slot.day;
    }
    return '';
  }

  async showNextFreeDay() {
    const { slots } = this;
    try {
      const day = await this.nextFreeDay();
      if (slots !== this.slots) return;
      if (day) this.show(day);
      else this.outlook = t('desk.booking.noFreeDay');
    } catch (thrown) {
      this.outlook = asRefusal(thrown).message;
    }
    redrawDialog(this.dialog);
  }

  /** Sends a request for the chosen slot, and shows the slots afresh if it is refused.
   * @template T @param {Record<string, string>} fields @param {(placing: Fields) => Promise<T>} send */
  async place({ startTime, overbook, waiveNotice }, send) {
    if (!startTime) throw new Refusal(400, { message: t('desk.booking.chooseTime') });
    this.frozen = true;
    try {
      return await send({ startTime, overbook: Boolean(overbook), waiveNotice: Boolean(waiveNotice) });
    } catch (thrown) {
      this.frozen = asRefusal(thrown).unsettled;
      if (!this.frozen) this.slots.reload();
      throw thrown;
    }
  }

  /** @param {Slot} slot */
  option(slot) {
    const { startTime } = slot;
    const own = startTime === this.ownTime();
    const choose = () => {
      this.startTime = startTime;
    };
    return html`<label class="slot ${slot.free && !slot.closed && !own ? '' : 'shut'}">
      <input type="radio" name="startTime" value=${startTime} ?disabled=${own} .checked=${live(!own && startTime === this.startTime)} @input=${choose} />
      <span><b class="number">${clockOf(startTime)}</b> <small>${own ? t('desk.booking.theirTime') : roomText(slot)}</small>
        ${slot.closed && !own ? html`<small>${this.isTooFar ? t('desk.booking.notOpenYet') : t('desk.booking.shortNotice')}</small>` : nothing}</span>
    </label>`;
  }

  get isTooFar() {
    const { scene, today } = this.agenda;
    const settings = serviceIn(scene.branch, this.serviceType)?.booking;
    return this.day > addDays(today, settings?.daysAhead ?? defaults.QueueBookingSettings.daysAhead);
  }

  /** A tick is for one slot, and does not carry over to the next that is chosen. */
  consents() {
    const slot = this.slots.value?.find(({ startTime }) => startTime === this.startTime && startTime !== this.ownTime());
    if (!slot) return nothing;
    const noRoom = slot.blocked ? t('desk.booking.overbookBlocked') : t('desk.booking.overbookFull');
    const notOpen = this.isTooFar ? t('desk.booking.waiveFar') : t('desk.booking.waiveSoon');
    return keyed(
      slot.startTime,
      html`${slot.free ? nothing : consent('overbook', t('desk.booking.overbook'), noRoom)}
        ${slot.closed ? consent('waiveNotice', t('desk.booking.waive'), notOpen) : nothing}`,
    );
  }

  view() {
    const { today } = this.agenda;
    /** @param {Slot[]} slots */
    const options = (slots) =>
      slots.length
        ? html`<div class="slots">${repeat(
            slots,
            (slot) => slot.startTime,
            (slot) => this.option(slot),
          )}</div>`
        : empty(t('desk.booking.noSlots'));
    return html`<div class="row days">
        ${dayField(this.day, { min: today, max: addDays(today, MAX_DAYS_AHEAD) }, (day) => this.show(day))}
        <button type="button" class="button" @click=${() => this.showNextFreeDay()}>${t('desk.booking.nextFreeDay')}</button>
      </div>
      ${this.outlook ? html`<p class="banner caution" role="status">${this.outlook}</p>` : nothing}
      <fieldset><legend>${dayText(this.day)}</legend>${this.slots.view(options)}</fieldset>
      ${this.consents()}`;
  }
}
