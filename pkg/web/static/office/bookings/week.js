// One service's week: its slots, its blocks, and each day's totals.
import { slotPages } from '../../lib/booked.js';

/**
 * @typedef {object} Week
 * @property {string[]} days
 * @property {Slot[]} slots
 * @property {Block[]} blocks
 * @property {BookingReportRow[]} totals by day. They also count the bookings that a change of settings left outside every slot.
 */

/** @param {import('../../lib/api.js').Api} api @param {Fields} query @param {number} maxPages */
async function firstPages(api, query, maxPages) {
  /** @type {Slots[]} */
  const pages = [];
  for await (const page of slotPages(api, { ...query, all: true })) {
    pages.push(page);
    if (pages.length === maxPages) break;
  }
  return pages;
}

/** @param {import('../../lib/api.js').Api} api @param {{branchId: number, serviceType: string}} line @param {string[]} days @returns {Promise<Week>} */
export async function fetchWeek(api, line, days) {
  const query = { ...line, from: days[0], to: days.at(-1) };
  const [pages, totals] = await Promise.all([
    // A page has at least one whole day.
    firstPages(api, query, days.length),
    /** @type {Promise<BookingReportRow[]>} */ (api.all('/reports/bookings', { ...query, groupBy: 'day' })),
  ]);
  const blocks = new Map(pages.flatMap((page) => page.blocks ?? []).map((block) => [block.blockId, block]));
  return { days, slots: pages.flatMap((page) => page.items), blocks: [...blocks.values()], totals };
}
