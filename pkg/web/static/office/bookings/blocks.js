// Blocking slots, and lifting blocks.
import { asRefusal } from '../../lib/api.js';
import { ask, choiceField, field } from '../../lib/dialog.js';
import { serviceName } from '../../lib/hall.js';
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { actorName } from '../../lib/terms.js';
import { toast } from '../../lib/toast.js';
import { isOver, stretchText, timeText } from './times.js';

/** @typedef {import('./list.js').Acting} Acting */

/** A block can end with any later slot of its day, or with a later day. @param {Slot} first @param {Slot[]} slots of the week */
const possibleEnds = (first, slots) =>
  slots.slice(slots.indexOf(first)).filter((slot, index, later) => slot.day === first.day || slot.day !== later[index + 1]?.day);

/**
 * The server names a block by what it closes, so blocking the same slots twice makes one.
 * @param {Acting} acting @param {Service} service
 * @param {{chosen: Slot[], week: Slot[]}} slots @param {() => void} onStranded follows a block over bookings
 */
export function blockSlots({ api, branchId, changed }, service, { chosen, week }, onStranded) {
  const [first] = chosen;
  const ends = possibleEnds(first, week).map(
    (slot) => html`<option value=${slot.endTime} ?selected=${slot === chosen.at(-1)}>${timeText(slot.endTime)}</option>`,
  );
  let stranded = false;
  const dialog = ask({
    title: t('office.bookings.blockFrom', { when: timeText(first.startTime) }),
    body: html`<p>${t('office.bookings.blockHelp')}</p>
      ${field(t('office.bookings.until'), html`<select name="endTime">${ends}</select>`)}
      ${choiceField(t('staff.service'), 'scope', [
        ['one', service.name ?? service.serviceType],
        ['all', t('office.bookings.everyServiceThen')],
      ])}
      ${field(t('staff.reasonOptional'), html`<input name="reason" maxlength="200" autocomplete="off" />`, t('office.bookings.onlyStaffSee'))}`,
    confirm: t('office.bookings.block'),
    submit: async ({ endTime, scope, reason }) => {
      const serviceType = scope === 'one' ? service.serviceType : undefined;
      try {
        /** @type {Block} */
        const block = await api.post('/slots/block', { branchId, serviceType, startTime: first.startTime, endTime, reason });
        stranded = Boolean(block.bookings);
        toast(t('office.bookings.blockedStretch', { when: stretchText(block) }));
      } finally {
        changed();
      }
    },
  });
  // Closing gives the focus back to the button that opened the dialog, so it can be moved only afterwards.
  dialog.addEventListener('close', () => stranded && onStranded());
}

/** @param {Block} block @param {Board} board */
const blockFacts = (block, board) =>
  html`<p><strong>${stretchText(block)}</strong></p>
    <p><small>${block.serviceType ? serviceName(board, block.serviceType) : t('office.bookings.everyService')} · <bdi>${actorName(block)}</bdi></small></p>
    ${block.reason && html`<p><small><bdi class="written">${block.reason}</bdi></small></p>`}`;

/** @param {Acting} acting @param {Block} block @param {Board} board */
function unblock({ api, branchId, changed }, block, board) {
  const submit = async () => {
    try {
      await api.post('/slots/unblock', { branchId, blockId: block.blockId });
    } catch (thrown) {
      // Another manager has lifted it.
      if (asRefusal(thrown).error !== 'BLOCK_NOT_FOUND') throw thrown;
    } finally {
      changed();
    }
    toast(t('office.bookings.unblocked'));
  };
  ask({
    title: t('office.bookings.unblockThis'),
    body: html`<div>${blockFacts(block, board)}</div><p>${t('office.bookings.unblockHelp')}</p>`,
    confirm: t('office.bookings.unblock'),
    submit,
  });
}

/** @param {Acting} acting @param {Block[]} blocks @param {Board} board */
export function blockRows(acting, blocks, board) {
  /** @param {Block} block */
  const button = (block) =>
    html`<button type="button" class="button small" aria-label="${t('office.bookings.unblock')} ${stretchText(block)}" @click=${() => unblock(acting, block, board)}>${t('office.bookings.unblock')}</button>`;
  return html`<ul class="rows blocks">
    ${blocks.map((block) => html`<li><div class="grow">${blockFacts(block, board)}</div>${isOver(block) ? nothing : button(block)}</li>`)}
  </ul>`;
}
