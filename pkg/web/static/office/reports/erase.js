import { Refusal } from '../../lib/api.js';
import { ask, field } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { toast } from '../../lib/toast.js';

const MAX_ROUNDS = 100;

/** @typedef {Pick<Erased, 'tickets' | 'keys' | 'records'>} Total */

/** @param {Total} erased @param {string} userId */
function report({ tickets, keys, records }, userId) {
  if (!(tickets + keys + records)) {
    const message = t(
      `Nothing was found for “${userId}”, so nothing was erased. Check the id: capitals matter.`,
      `未找到“${userId}”的任何数据，没有删除任何内容。请核对编号（区分大小写）。`,
    );
    throw new Refusal(404, { message });
  }
  toast(
    t(
      `Erased. Tickets: ${tickets}. Keys: ${keys}. Drafts, cases and other records: ${records}.`,
      `已删除：${tickets} 个号、${keys} 个密钥，以及 ${records} 条草稿、办理记录等其他数据。`,
    ),
  );
}

/** @param {import('../../lib/api.js').Api} api @param {string} userId @param {Total} total is added to */
async function erase(api, userId, total) {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    /** @type {Erased & {more: boolean}} */
    const erased = await api.post('/customers/erase', { userId });
    total.tickets += erased.tickets;
    total.keys += erased.keys;
    total.records += erased.records;
    if (!erased.more) return report(total, userId);
  }
  throw new Refusal(503, { message: t('There is more to erase. Press again.', '仍有数据未删除，请再次点击。') });
}

/** @param {import('../../lib/api.js').Api} api */
export function eraseCustomer(api) {
  /** By customer, over every press: one that failed halfway has erased something too. @type {Map<string, Total>} */
  const totals = new Map();
  ask({
    title: t('Erase a customer’s data', '删除某位客户的数据'),
    body: html`<p>${t('In every branch. Their live tickets are cancelled. The reports’ totals stay. This cannot be undone.', '对所有网点生效，其有效号将被取消，报表汇总不受影响。此操作无法恢复。')}</p>
      ${field(t('Customer id', '客户编号'), html`<input name="userId" maxlength="256" autocomplete="off" required />`)}`,
    confirm: t('Erase', '删除'),
    danger: true,
    submit: ({ userId }) => {
      const total = totals.get(userId) ?? { tickets: 0, keys: 0, records: 0 };
      totals.set(userId, total);
      return erase(api, userId, total);
    },
  });
}
