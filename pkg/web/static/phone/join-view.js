// The pages of joining: the services, one service's papers, and a branch that gives phones no numbers.
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { serviceChoice } from '../lib/services.js';
import { problem, staleBanner } from '../lib/states.js';
import { lineSummary, notTakingText, partyText } from '../lib/terms.js';
import { checklistView, formView, unanswered, unticked } from './papers.js';

/** @typedef {import('../lib/hall.js').Scene} Scene */
/** @typedef {import('./join.js').Joining} Joining */

/** The page tells these from the board and the papers as they are now, which may differ from when it was refused. */
const TOLD_BY_THE_PAGE = ['LINE_PAUSED', 'OUTSIDE_HOURS', 'CHECKLIST_INCOMPLETE', 'FORM_INCOMPLETE'];

/** @param {Joining} joining @param {Service} service */
function refusalText({ failure, faults, hall }, service) {
  if (!failure || (!hall.failure && TOLD_BY_THE_PAGE.includes(failure.error))) return '';
  if (failure.error === 'DAILY_CAP_REACHED' && failure.details.limit === 'service' && !hall.failure) return '';
  if (failure.error === 'NO_FORM' || (failure.error === 'INVALID_INPUT' && failure.field.startsWith('values'))) {
    const asked = service.form?.fields.find(({ id }) => failure.field === `values.${id}`);
    if (asked) return faults[asked.id] ?? '';
    if (failure.field !== 'values')
      return t('The form has just changed. Please look it over, and join again.', '表单刚刚更新，请检查后重新取号。');
  }
  return failure.error === 'CHECKLIST_CHANGED' && !service.checklist ? '' : failure.message;
}

/** @param {Joining} joining @param {Service} service */
function lackingText(joining, service) {
  const plan = joining.planFor(service);
  const items = unticked(service.checklist, plan).map(({ text }) => text);
  const labels = unanswered(service.form?.fields ?? [], plan).map(({ label }) => label);
  const reworded = items.length && plan.version && plan.version !== service.checklist?.version;
  return [
    reworded && t('The checklist has just changed.', '所需材料清单刚刚更新。'),
    (reworded || joining.marked) &&
      items.length &&
      t(`Still to confirm: ${items.join('; ')}.`, `尚未确认：${items.join('；')}。`),
    joining.marked && labels.length && t(`Still to answer: ${labels.join('; ')}.`, `尚未填写：${labels.join('；')}。`),
  ]
    .filter(Boolean)
    .join(' ');
}

/** @param {Joining} joining @param {Scene} scene @param {Service} service */
function confirming(joining, { board }, service) {
  const { busy, customer } = joining;
  const plan = joining.planFor(service);
  const line = board.services.find((line) => line.serviceType === service.serviceType);
  const partySize = (plan.unheard ?? joining.kept).choice?.partySize;
  // The take that got no answer may be the one that had the last number.
  const closed = line && !line.taking && !plan.unheard ? notTakingText(line, board) : '';
  const sheet = { answers: plan, changed: () => joining.remember(), marked: joining.marked, faults: joining.faults };
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    if (!closed) joining.submit(service, /** @type {HTMLFormElement} */ (event.target));
  };
  const trouble = plan.unheard
    ? t('No answer came. Try again: you will not get two numbers.', '未收到回复。请重试，不会重复取号。')
    : closed || lackingText(joining, service) || refusalText(joining, service);
  const join = plan.unheard ? t('Try again', '重试') : t('Join the line', '立即取号');
  const papers = Boolean(service.checklist || service.form);
  return html`<form class="stack" novalidate @submit=${submit}>
    <button type="button" class="button quiet back" aria-disabled=${busy} @click=${() => joining.choose(null)}>${icon('back')}${t('Back', '返回')}</button>
    <div>
      <h1>${line?.name}</h1>
      <p class="soft">${[partySize && partyText(partySize), line && lineSummary(line, board)].filter(Boolean).join(' · ')}</p>
    </div>
    ${closed && papers ? html`<p class="banner bad">${t('This line gives no numbers just now. What you have filled in is kept.', '该队列当前暂不发号，已填写的内容会保留。')}</p>` : nothing}
    <fieldset class="stack papers" ?disabled=${Boolean(plan.unheard)} ?hidden=${!papers}>
      ${service.checklist && checklistView(service.checklist, sheet)}
      ${service.form && formView(service.form.fields, sheet)}
    </fieldset>
    ${busy ? nothing : problem(trouble)}
    <button class="button primary large" aria-disabled=${busy || Boolean(closed)}>${busy ? t('One moment…', '请稍候…') : join}</button>
    ${service.form && customer.key ? saveButton(joining.keeperOf(service), service.form.fields) : nothing}
  </form>`;
}

/** @param {import('./drafts.js').DraftKeeper} keeper @param {FormField[]} questions */
const saveButton = (keeper, questions) =>
  html`<button type="button" class="button" aria-disabled=${keeper.saving} @click=${() => keeper.save(questions)}>
    ${keeper.saving ? t('Saving…', '正在保存…') : t('Save for later', '保存草稿')}
  </button>`;

/** @param {Scene} scene */
function closedToPhones({ branch, board }) {
  const where =
    branch.remoteJoin === 'customers'
      ? t('Take a number in our app, or at the kiosk in the hall.', '请通过我们的应用或大厅取号机取号。')
      : t('Take a number at the kiosk in the hall.', '请到大厅取号机取号。');
  return html`<h1>${t('The lines now', '当前排队情况')}</h1>
    <p class="banner">${board.services.some((line) => line.taking) ? where : t('No numbers are being given just now.', '当前暂不发号。')}</p>
    <ul class="card rows">
      ${board.services.map((line) => html`<li><strong class="grow">${line.name}</strong><span class="soft">${lineSummary(line, board)}</span></li>`)}
    </ul>`;
}

/** The way back to a take that got no answer, even if its line has closed since. @param {Joining} joining @param {Scene} scene */
const unheardTakes = (joining, { board }) =>
  board.services.map(({ serviceType, name }) => {
    const take = joining.kept.plans[serviceType]?.unheard;
    const text = t(`No answer came, so you may already have a number for ${name}.`, `未收到回复，您可能已取得“${name}”的号码。`);
    const again = () => {
      joining.choose(take?.choice ?? null);
      if (take && joining.service) joining.send(joining.service, take);
    };
    return take ? problem(text, again) : nothing;
  });

/** @param {Joining} joining @param {Scene} scene */
function choosing(joining, scene) {
  const { choice } = joining.kept;
  const signedIn = Boolean(joining.customer.key);
  return html`<div><h1>${t('Take a number', '在线取号')}</h1><p class="soft">${t('Then wait wherever you like.', '取号后可随时查看进度，无需原地等候。')}</p></div>
    ${problem(choice ? t('The service that you chose is no longer offered.', '您所选的业务已停办。') : '')}
    ${scene.board.announcement && html`<p class="banner">${scene.board.announcement}</p>`}
    ${serviceChoice(
      scene,
      (service) => signedIn || !service.priority,
      (chosen) => joining.choose(chosen),
    )}`;
}

/** @param {Joining} joining @param {Scene} scene */
export function joinView(joining, scene) {
  const { remoteJoin } = scene.branch;
  const { service } = joining;
  const open = remoteJoin === 'open' || (remoteJoin === 'customers' && Boolean(joining.customer.key));
  const page =
    service && (open || joining.planFor(service).unheard)
      ? confirming(joining, scene, service)
      : html`${unheardTakes(joining, scene)}${open ? choosing(joining, scene) : closedToPhones(scene)}`;
  return html`${staleBanner(joining.hall)}${page}`;
}
