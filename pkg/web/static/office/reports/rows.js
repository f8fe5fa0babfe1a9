// A report's rows, over however many pages the server needs to add them up.
import { Refusal } from '../../lib/api.js';
import { t } from '../../lib/language.js';

/** A long range comes as many pages without rows, so this is far more than other lists are allowed. */
const MAX_PAGES = 1000;

/**
 * @template [Row=ReportRow]
 * @param {import('../../lib/api.js').Api} api @param {Fields} query
 * @param {() => boolean} goOn is asked before each further page; the rows are left incomplete if it says no
 * @returns {Promise<Row[]>}
 */
export async function reportRows(api, query, goOn, path = '/reports') {
  const rows = [];
  /** @type {AsyncGenerator<List<Row>>} */
  const pages = api.pages(path, query);
  let count = 0;
  for await (const page of pages) {
    rows.push(...page.items);
    if (!page.cursor || !goOn()) break;
    if (++count === MAX_PAGES) throw new Refusal(413, { message: t('reports.thatTooMuchToShow') });
  }
  return rows;
}
