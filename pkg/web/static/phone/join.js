// Joining a line: choose, confirm the papers, take. What has been typed outlives a reload.
import { asRefusal } from '../lib/api.js';
import { Hall, tableServices } from '../lib/hall.js';
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { tabMemory } from '../lib/memory.js';
import { html, nothing, redraw, submitted, turnPage } from '../lib/screen.js';
import { serviceChoice, tableFor } from '../lib/services.js';
import { problem, staleBanner } from '../lib/states.js';
import { takeTicket } from '../lib/take.js';
import { lineSummary, partyText } from '../lib/terms.js';
import { attempt, toast } from '../lib/toast.js';
import { checklistView, formView, givenValues } from './papers.js';

/** @typedef {import('../lib/hall.js').Scene} Scene */
/** @typedef {import('./papers.js').Answers & {choice: import('../lib/services.js').Choice}} Plan */

export class Joining {
  busy = false;
  failure = '';

  /** @param {string} branchId @param {import('../lib/api.js').Api} customer @param {(ticketId: number, token: string) => void} joined */
  constructor(branchId, customer, joined) {
    this.hall = new Hall(branchId, { pushed: false });
    this.customer = customer;
    this.joined = joined;
    this.memoryName = `joining.${branchId}`;
    /** @type {Plan | null} */
    this.plan = tabMemory.get(this.memoryName, null);
  }

  remember() {
    tabMemory.set(this.memoryName, this.plan);
    redraw();
  }

  /** @param {Plan['choice'] | null} choice */
  choose(choice) {
    this.plan = choice && { choice, confirmed: [], values: {} };
    this.failure = '';
    this.remember();
    turnPage();
    if (this.customer.key && this.plan && this.service?.form) this.resumeDraft(this.plan, this.service);
  }

  get service() {
    const { branch } = this.hall;
    if (!branch || !this.plan) return undefined;
    const { serviceType, partySize } = this.plan.choice;
    return partySize
      ? tableFor(tableServices(branch), partySize)
      : branch.services.find((service) => service.serviceType === serviceType);
  }

  /** @param {Plan} plan @param {Service} service */
  resumeDraft(plan, { serviceType }) {
    attempt(async () => {
      /** @type {Draft[]} */
      const [draft] = await this.customer.all('/drafts', { branchId: this.hall.branchId, serviceType });
      plan.values = { ...draft?.values, ...plan.values };
    });
  }

  /** @param {Plan} plan @param {Service} service */
  saveDraft(plan, { serviceType, form }) {
    attempt(async () => {
      await this.customer.post('/drafts', {
        branchId: this.hall.branchId,
        serviceType,
        values: givenValues(form?.fields ?? [], plan),
      });
      toast(t('Saved for later', '草稿已保存'));
    });
  }

  /** @param {Plan} plan @param {Service} service */
  async take(plan, service) {
    if (this.busy) return;
    this.busy = true;
    redraw();
    const values = givenValues(service.form?.fields ?? [], plan);
    const papers = {
      checklist: service.checklist?.items.map(({ id }) => id).filter((id) => plan.confirmed.includes(id)),
      checklistVersion: service.checklist?.version,
      values: Object.keys(values).length ? values : undefined,
    };
    try {
      const ticket = await takeTicket(this.customer, { branchId: this.hall.branchId, ...plan.choice, ...papers });
      this.finish(ticket.ticketId, ticket.ticketToken ?? '');
    } catch (thrown) {
      await this.refused(asRefusal(thrown), plan, service);
    } finally {
      this.busy = false;
      redraw();
    }
  }

  /** @param {number} ticketId @param {string} token */
  finish(ticketId, token) {
    tabMemory.set(this.memoryName, null);
    this.joined(ticketId, token);
  }

  /** @param {import('../lib/api.js').Refusal} refusal @param {Plan} plan @param {Service} service */
  async refused(refusal, plan, service) {
    if (refusal.error === 'ALREADY_QUEUED' && refusal.details.ticketId) return this.finish(Number(refusal.details.ticketId), '');
    const question = service.form?.fields.find(({ id }) => refusal.field === `values.${id}`);
    this.failure = refusal.about(question?.label);
    if (refusal.error === 'CHECKLIST_CHANGED') plan.confirmed = [];
    await this.hall.refresh();
  }

  /** @param {Scene} scene @param {Plan} plan @param {Service} service */
  confirming({ board }, plan, service) {
    const line = board.services.find((line) => line.serviceType === service.serviceType);
    const { partySize } = plan.choice;
    const later = html`<button type="button" class="button" @click=${() => this.saveDraft(plan, service)}>${t('Save for later', '保存草稿')}</button>`;
    return html`<form class="stack" @submit=${submitted(() => this.take(plan, service))}>
      <button type="button" class="button quiet back" @click=${() => this.choose(null)}>${icon('back')}${t('Back', '返回')}</button>
      <div>
        <h1>${service.name}</h1>
        <p class="soft">${[partySize && partyText(partySize), line && lineSummary(line, board)].filter(Boolean).join(' · ')}</p>
      </div>
      ${service.checklist && checklistView(service.checklist, plan, () => this.remember())}
      ${service.form && formView(service.form.fields, plan, () => this.remember())}
      ${problem(this.failure)}
      <button class="button primary large" aria-disabled=${this.busy}>${this.busy ? t('One moment…', '请稍候…') : t('Join the line', '立即取号')}</button>
      ${service.form && this.customer.key ? later : nothing}
    </form>`;
  }

  /** @param {Scene} scene */
  view(scene) {
    const { remoteJoin } = scene.branch;
    const signedIn = Boolean(this.customer.key);
    if (remoteJoin !== 'open' && !(remoteJoin === 'customers' && signedIn)) return closedToPhones(scene);
    if (this.plan && this.service) return this.confirming(scene, this.plan, this.service);
    return html`${staleBanner(this.hall)}
      <div><h1>${t('Take a number', '在线取号')}</h1><p class="soft">${t('Then wait wherever you like.', '取号后可随时查看进度，无需原地等候。')}</p></div>
      ${scene.board.announcement && html`<p class="banner">${scene.board.announcement}</p>`}
      ${serviceChoice(
        scene,
        (service) => signedIn || !service.priority,
        (choice) => this.choose(choice),
      )}`;
  }
}

/** @param {Scene} scene */
function closedToPhones({ branch, board }) {
  const how =
    branch.remoteJoin === 'customers'
      ? t('Take a number in our app, or at the kiosk in the hall.', '请通过我们的应用或大厅取号机取号。')
      : t('Take a number at the kiosk in the hall.', '请到大厅取号机取号。');
  return html`<h1>${t('The lines now', '当前排队情况')}</h1>
    <p class="banner">${how}</p>
    <ul class="card rows">
      ${board.services.map((line) => html`<li><strong class="grow">${line.name}</strong><span class="soft">${lineSummary(line, board)}</span></li>`)}
    </ul>`;
}
