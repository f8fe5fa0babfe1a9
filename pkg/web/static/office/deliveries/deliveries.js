// The page of webhooks, and of the messages that could not be delivered.
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { empty, Fetched } from '../../lib/states.js';
import { dayAndClockOf } from '../../lib/time.js';
import { table } from '../figures.js';
import { Webhooks } from './webhooks.js';
import { causeText, channelName, eventName, outcomeName } from './words.js';

/** @param {Failure} failure */
const cells = (failure) => [
  dayAndClockOf(failure.time),
  failure.webhook ?? channelName(failure.channel),
  [failure.ticketNo, eventName(failure.type)].filter(Boolean).join(' · '),
  causeText(failure.cause),
  failure.attempts,
  outcomeName(failure.outcome),
];

export class Deliveries {
  /** @param {import('../main.js').Office} office */
  constructor(office) {
    this.webhooks = new Webhooks(office);
    /** @type {Fetched<List<Failure>>} */
    this.failures = new Fetched(() => office.api.get(`/branches/${office.branchId}/failures`));
  }

  view() {
    const title = t('webhooks.failedDeliveries');
    const heads = [
      t('webhooks.time'),
      t('webhooks.to'),
      t('webhooks.about'),
      t('webhooks.cause'),
      t('webhooks.tries'),
      t('webhooks.outcome'),
    ];
    return html`${this.webhooks.view()}
      <section class="card stack">
        <div class="row spread"><h2>${title}</h2><button type="button" class="button small" @click=${() => this.failures.reload()}>${t('webhooks.refresh')}</button></div>
        ${this.failures.view(({ items }) => (items.length ? table(title, heads, items.map(cells)) : empty(t('webhooks.nothingHasFailed'))))}
      </section>`;
  }
}
