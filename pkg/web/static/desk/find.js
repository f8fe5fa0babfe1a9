import { Refusal } from '../lib/api.js';
import { ask, field } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html } from '../lib/screen.js';

/** @param {import('./post.js').Post} post */
export function findTicket({ api, scene, roll }) {
  ask({
    title: t('Find a ticket', '查找号码'),
    body: field(t('Number', '号码'), html`<input name="ticketNo" maxlength="40" autocomplete="off" required />`),
    confirm: t('Find', '查找'),
    submit: async ({ ticketNo }) => {
      /** @type {Ticket[]} */
      const found = await api.all('/tickets', { branchId: scene.branch.branchId, ticketNo });
      if (!found.length)
        throw new Refusal(404, { message: t(`There is no ticket ${ticketNo} today.`, `今天没有号码 ${ticketNo}。`) });
      await roll.showHistory(found.find((ticket) => ticket.live) ?? found[0]);
    },
  });
}
