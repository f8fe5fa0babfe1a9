import { Refusal } from '../../lib/api.js';
import { ask, field } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { toast } from '../../lib/toast.js';

const MAX_ROUNDS = 100;

/** @typedef {Record<'tickets' | 'bookings' | 'keys' | 'records', number>} Total */

/** @param {Total} erased @param {string} userId */
function report({ tickets, bookings, keys, records }, userId) {
  if (!(tickets + bookings + keys + records)) {
    const message = t('reports.nothingWasFoundFor', { userId });
    throw new Refusal(404, { message });
  }
  const erased = t('reports.erasedTicketsKeysDraftsCases', { tickets, keys, records });
  toast(bookings ? `${erased} ${t('reports.bookings.erased', { bookings })}` : erased);
}

/** @param {import('../../lib/api.js').Api} api @param {string} userId @param {Total} total is added to */
async function erase(api, userId, total) {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    /** @type {Erased & {more: boolean}} */
    const erased = await api.post('/customers/erase', { userId });
    total.tickets += erased.tickets;
    total.bookings += erased.bookings ?? 0;
    total.keys += erased.keys;
    total.records += erased.records;
    if (!erased.more) return report(total, userId);
  }
  throw new Refusal(503, { message: t('reports.thereIsMoreToErase') });
}

/** @param {import('../../lib/api.js').Api} api */
export function eraseCustomer(api) {
  /** By customer, over every press: one that failed halfway has erased something too. @type {Map<string, Total>} */
  const totals = new Map();
  ask({
    title: t('reports.eraseCustomersData'),
    body: html`<p>${t('reports.inEveryBranch')}</p>
      ${field(t('reports.customerId'), html`<input name="userId" maxlength="256" autocomplete="off" required />`)}`,
    confirm: t('reports.erase'),
    danger: true,
    submit: ({ userId }) => {
      const total = totals.get(userId) ?? { tickets: 0, bookings: 0, keys: 0, records: 0 };
      totals.set(userId, total);
      return erase(api, userId, total);
    },
  });
}
