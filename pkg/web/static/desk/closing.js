// Closing a window is one press, and the reason can follow. It asks first only if someone counts on this window.
import { Refusal } from '../lib/api.js';
import { ask, field } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';

/** @typedef {import('./post.js').Post} Post */

const reasonField = () =>
  html`${field(t('staff.reasonOptional'), html`<input name="reason" maxlength="200" autocomplete="off" list="close-reasons" />`, t('desk.onlyStaffSeeIt'))}
    <datalist id="close-reasons">
      ${[t('desk.reasonBreak'), t('desk.reasonOtherWork'), t('desk.reasonEndOfShift')].map((reason) => html`<option value=${reason}></option>`)}
    </datalist>`;

/** @param {Post} post @param {string | undefined} reason */
async function closeFor(post, reason) {
  await post.send('close', { reason: reason || undefined });
  await post.staffing.reload();
}

/** @param {Post} post */
export function closeWindow(post) {
  const { windowId, waitingCount = 0 } = post.window;
  const aside = post.roll.lists.value?.allAside.filter((ticket) => ticket.live && ticket.toWindowId === windowId) ?? [];
  const later = new Set([...post.away.tickets, ...aside].map((ticket) => ticket.ticketId)).size;
  if (!waitingCount && !later) return post.act('close');
  if (!post.isOwn()) return;
  /** @param {string} text */
  const warning = (text) => html`<p class="banner caution">${text}</p>`;
  ask({
    title: t('desk.closeLabel', { window: post.label }),
    body: html`${waitingCount ? warning(t('desk.willGoToSharedLine', { count: waitingCount })) : nothing}
      ${later ? warning(t('desk.dueBackLater', { count: later })) : nothing}${reasonField()}`,
    confirm: t('desk.closeWindow'),
    submit: ({ reason }) => closeFor(post, reason),
  });
}

/** Why a closed window is closed, or a way to say so. @param {Post} post */
export function closeReasonView(post) {
  const reason = post.staffing.at(post.window.windowId)?.closeReason;
  /** The reason goes with another close, which must not shut a window that was opened meanwhile. @param {Record<string, string>} fields */
  const submit = ({ reason }) => {
    if (post.window.status !== 'CLOSED') throw new Refusal(409, { message: t('desk.openedMeanwhile') });
    return reason && closeFor(post, reason);
  };
  const give = () => ask({ title: t('desk.whyClosed'), body: reasonField(), confirm: t('staff.save'), submit });
  return html`<p>${reason ?? html`<button type="button" class="button small" @click=${give}>${t('desk.giveReason')}</button>`}</p>`;
}
