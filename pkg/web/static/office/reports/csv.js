import { Refusal } from '../../lib/api.js';
import { t } from '../../lib/language.js';
import { toast } from '../../lib/toast.js';

const MAX_PAGES = 1000;
/** Reading an answer as text drops this mark, and Excel needs it to read Chinese. */
const BYTE_ORDER_MARK = '\uFEFF';
const KEEP_FILE_MS = 60_000;

/** Each page is a whole file, so all but the first lose their header. @param {import('../../lib/api.js').Api} api @param {string} path @param {Fields} query */
async function joinedPages(api, path, query) {
  const parts = [BYTE_ORDER_MARK];
  let cursor = '';
  for (let page = 1; page <= MAX_PAGES; page++) {
    toast(t('reports.fetchingPage', { page }));
    const { text, headers } = await api.send('GET', path, { query: { ...query, format: 'csv', cursor } });
    parts.push(page === 1 ? text : text.slice(text.indexOf('\n') + 1));
    cursor = headers.get('X-Cursor') ?? '';
    if (!cursor) return parts;
  }
  throw new Refusal(413, {
    message: t('reports.thatTooMuchForOne'),
  });
}

/** @param {import('../../lib/api.js').Api} api @param {string} path @param {Fields} query @param {string} name */
export async function downloadCsv(api, path, query, name) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(await joinedPages(api, path, query), { type: 'text/csv' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
  toast(t('reports.savedName', { name }));
}
