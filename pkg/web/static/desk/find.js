import { Refusal } from '../lib/api.js';
import { ask, field } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html } from '../lib/screen.js';

/** @param {import('./post.js').Post} post */
export function findTicket({ api, scene, roll }) {
  ask({
    title: t('desk.findTicket'),
    body: field(t('desk.number'), html`<input name="ticketNo" maxlength="40" autocomplete="off" required />`),
    confirm: t('staff.find'),
    submit: async ({ ticketNo }) => {
      /** @type {Ticket[]} */
      const found = await api.all('/tickets', { branchId: scene.branch.branchId, ticketNo });
      if (!found.length) throw new Refusal(404, { message: t('desk.thereIsNoTicketToday', { ticketNo }) });
      await roll.showHistory(found.find((ticket) => ticket.live) ?? found[0]);
    },
  });
}
