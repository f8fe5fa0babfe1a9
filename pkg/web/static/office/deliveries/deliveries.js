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
    const title = t('Failed deliveries', '发送失败记录');
    const heads = [
      t('Time', '时间'),
      t('To', '渠道'),
      t('About', '内容'),
      t('Cause', '原因'),
      t('Tries', '次数'),
      t('Outcome', '结果'),
    ];
    return html`${this.webhooks.view()}
      <section class="card stack">
        <div class="row spread"><h2>${title}</h2><button type="button" class="button small" @click=${() => this.failures.reload()}>${t('Refresh', '刷新')}</button></div>
        ${this.failures.view(({ items }) => (items.length ? table(title, heads, items.map(cells)) : empty(t('Nothing has failed', '没有发送失败的记录'))))}
      </section>`;
  }
}
