// A branch's webhooks: the list, and testing and removing one.
import { asRefusal, Refusal } from '../../lib/api.js';
import { ask } from '../../lib/dialog.js';
import { icon } from '../../lib/icons.js';
import { t } from '../../lib/language.js';
import { html, nothing, redraw } from '../../lib/screen.js';
import { empty, Fetched, problem } from '../../lib/states.js';
import { attempt } from '../../lib/toast.js';
import { Unheard } from '../unheard.js';
import { showSecret, WebhookForm } from './webhook-form.js';
import { causeText, eventsText } from './words.js';

export class Webhooks {
  /** The last test of each, by its name and version. @type {Map<string, WebhookTrial | 'running'>} */
  trials = new Map();

  /** @param {import('../main.js').Office} office */
  constructor({ api, branchId, entry }) {
    this.api = api;
    this.path = `/branches/${branchId}/webhooks`;
    this.unheard = new Unheard(entry, `webhook.${branchId}`);
    /** @type {Fetched<Webhook[]>} */
    this.list = new Fetched(() => api.all(this.path));
  }

  /** @param {string} name */
  pathOf(name) {
    return `${this.path}/${encodeURIComponent(name)}`;
  }

  /** @param {import('../unheard.js').Write} write */
  nameIn({ path }) {
    return decodeURIComponent(path.slice(this.path.length + 1));
  }

  /** @param {string} name */
  async find(name) {
    /** @type {Webhook[]} */
    const hooks = await this.api.all(this.path);
    return hooks.find((hook) => hook.name === name);
  }

  /** One that is gone already is as good as removed. @param {Webhook} hook */
  async delete({ name, version }) {
    try {
      await this.api.call('DELETE', this.pathOf(name), { query: { ifVersion: version } });
      if (this.unheard.write?.path === this.pathOf(name)) this.unheard.forget();
    } catch (thrown) {
      if (asRefusal(thrown).error !== 'WEBHOOK_NOT_FOUND') throw thrown;
    } finally {
      this.list.reload();
    }
  }

  /** @param {Webhook} hook */
  remove(hook) {
    let seen = hook;
    const submit = async () => {
      try {
        await this.delete(seen);
      } catch (thrown) {
        if (asRefusal(thrown).error !== 'WEBHOOK_CHANGED') throw thrown;
        seen = (await this.find(hook.name)) ?? seen;
        const events = eventsText(seen.events);
        const message = t(
          `Someone else has just changed this webhook. It goes to ${seen.url} and is sent: ${events}. Press Remove again to remove it all the same.`,
          `其他人刚刚修改了该 Webhook，现发送至 ${seen.url}，推送内容为：${events}。如仍要删除，请再次点击“删除”。`,
        );
        throw new Refusal(409, { message });
      }
    };
    ask({
      title: t(`Remove ${hook.name}?`, `删除 ${hook.name}？`),
      body: html`<p>${t('Nothing more is sent to it.', '删除后不再向其发送消息。')}</p>`,
      confirm: t('Remove', '删除'),
      danger: true,
      submit,
    });
  }

  /** @param {Webhook} hook */
  async test(hook) {
    const tested = trialName(hook);
    if (this.trials.get(tested) === 'running') return;
    this.trials.set(tested, 'running');
    redraw();
    try {
      this.trials.set(tested, await this.api.call('POST', `${this.pathOf(hook.name)}/test`, { body: {}, attempts: 1 }));
    } catch (thrown) {
      this.trials.delete(tested);
      this.list.reload();
      throw thrown;
    }
  }

  /** @param {Webhook} hook */
  row(hook) {
    const trial = this.trials.get(trialName(hook));
    return html`<li>
      <div class="grow webhook">
        <strong>${hook.name}</strong> <small>${hook.url} · ${eventsText(hook.events)}</small>
        <p role="status">${trial && trialText(trial)}</p>
      </div>
      ${hook.disabled ? html`<span class="tag bad">${t('Stopped by the receiver; save it to start again', '已被接收方停用，重新保存即可恢复')}</span>` : nothing}
      <button type="button" class="button small" aria-disabled=${trial === 'running'} @click=${() => attempt(() => this.test(hook))}>${t('Send a test', '发送测试消息')}</button>
      <button type="button" class="button small" @click=${() => new WebhookForm(this, hook).open()}>${t('Edit', '编辑')}</button>
      <button type="button" class="button small warn" @click=${() => this.remove(hook)}>${t('Remove', '删除')}</button>
    </li>`;
  }

  /** A save without an answer may have stored a secret that nobody has seen. */
  unheardBanner() {
    const { write } = this.unheard;
    if (!write) return nothing;
    const name = this.nameIn(write);
    const again = async () => {
      await this.unheard.send(write).finally(() => this.list.reload());
      showSecret(name, write.body.secret);
    };
    return problem(t(`No answer came when ${name} was saved.`, `保存 ${name} 时服务器没有应答。`), () => attempt(again));
  }

  view() {
    return html`<section class="card stack">
      <div class="row">
        <div class="grow"><h2>${t('Webhooks', 'Webhook')}</h2><p class="soft">${t('Send notices and hall events to your own systems.', '将通知和大厅事件推送到您自己的系统。')}</p></div>
        <button type="button" class="button primary" @click=${() => new WebhookForm(this).open()}>${icon('plus')}${t('New webhook', '新建 Webhook')}</button>
      </div>
      ${this.unheardBanner()}
      ${this.list.view((hooks) => (hooks.length ? html`<ul class="rows">${hooks.map((hook) => this.row(hook))}</ul>` : empty(t('No webhooks yet', '还没有 Webhook'))))}
    </section>`;
  }
}

/** @param {Webhook} hook */
const trialName = ({ name, version }) => `${name} ${version}`;

/** @param {WebhookTrial | 'running'} trial */
function trialText(trial) {
  if (trial === 'running') return html`<small>${t('Sending…', '正在发送…')}</small>`;
  if (trial.delivered) return html`<span class="tag good">${t('The test was delivered', '测试消息已送达')}</span>`;
  const cause = causeText(trial.cause ?? '');
  return html`<span class="fault">${t(`The test was not delivered. ${cause}`, `测试消息未送达。${cause}`)}</span>`;
}
