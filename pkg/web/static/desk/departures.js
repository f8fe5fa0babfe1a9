// A ticket that leaves the window by another's hand leaves word why.
import { asRefusal } from '../lib/api.js';
import { stepName } from '../lib/history.js';
import { t } from '../lib/language.js';
import { html, redraw } from '../lib/screen.js';
import { actorName } from '../lib/terms.js';
import { clockOf } from '../lib/time.js';

const MAX_SHOWN = 3;

/** @typedef {{ticketNo: string, record?: HistoryRecord}} Departure without a record if the history could not be read */

/** @param {HistoryRecord[]} history @param {string} windowNo */
const stepThatLeft = (history, windowNo) =>
  history.filter((record) => record.windowNo === windowNo && record.status !== 'CALLING' && record.status !== 'SERVING').at(-1);

/** @param {Departure} departure */
function words({ ticketNo, record }) {
  if (!record) return t('desk.hasLeftThisWindow', { ticketNo });
  const [when, how] = [
    clockOf(record.time),
    [stepName(record.type), actorName(record), record.reason].filter(Boolean).join(' · '),
  ];
  return t('desk.leftThisWindowAt', { ticketNo, when, how });
}

export class Departures {
  /** @type {Departure[]} */
  shown = [];
  /** The tickets that this desk has asked to let go of. @type {Set<number>} */
  own = new Set();

  /** @param {import('../lib/gate.js').Entry} entry */
  constructor({ api, holder }) {
    this.api = api;
    this.keyId = holder.keyId;
  }

  /** @param {HeldTicket} ticket @param {string} windowNo */
  async left({ ticketId, ticketNo }, windowNo) {
    // Someone else may have been quicker than this desk, and only the history tells.
    const asked = this.own.delete(ticketId);
    /** @type {HistoryRecord[]} */
    const history = await this.api.all(`/tickets/${ticketId}/history`).catch((thrown) => asRefusal(thrown) && []);
    const record = stepThatLeft(history, windowNo);
    // A timeout has a banner of its own.
    if (record?.type === 'QUEUE_TIMEOUT_MISSED' || (asked && (!record || record.actor === this.keyId))) return;
    this.shown = [...this.shown, { ticketNo, record }].slice(-MAX_SHOWN);
    redraw();
  }

  view() {
    /** @param {Departure} departure */
    const dismiss = (departure) => {
      this.shown = this.shown.filter((other) => other !== departure);
      redraw();
    };
    return this.shown.map(
      (departure) => html`<div class="banner caution departure" role="status">
        <span>${words(departure)}</span>
        <button type="button" class="button small" @click=${() => dismiss(departure)}>${t('desk.ok')}</button>
      </div>`,
    );
  }
}
