// The files that the reports page offers. Each has the days, the service and the way of counting that the page shows.
import { ask, choiceField } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { downloadCsv } from './csv.js';
import { BY_OUTCOME } from './report.js';

/** @typedef {{name: string, title: string, path: string, query: Fields}} Download */

/** @param {import('./reports.js').Reports} reports @returns {Download[]} */
function downloads({ query, counting: { count, outcomes, bookings }, comments }) {
  const { branchId, from, to } = query;
  /** @param {string} groupBy @param {string} title */
  const grouped = (groupBy, title) => ({
    name: groupBy.replace(',', '-') + (count === 'stages' ? '-stages' : ''),
    title,
    path: '/reports',
    query: { ...query, groupBy, count },
  });
  return [
    grouped('day,service', t('reports.eachDayAndService')),
    grouped('day,hour', t('reports.eachDayAndHour')),
    grouped('window', t('reports.eachWindow')),
    grouped('operator', t('reports.eachClerk')),
    outcomes && { name: 'outcome', title: t('reports.eachOutcome'), path: '/reports', query: { ...query, ...BY_OUTCOME } },
    bookings && grouped('day,source', t('reports.bookings.eachDayAndSource')),
    bookings && {
      name: 'bookings',
      title: t('reports.bookings.eachDayAndService'),
      path: '/reports/bookings',
      query: { ...query, groupBy: 'day,service' },
    },
    { name: 'staffing', title: t('reports.windowsNeeded'), path: '/reports/staffing', query },
    { name: 'calls', title: t('reports.everyCall'), path: '/calls', query: { branchId, from, to, limit: 1000 } },
    comments && { name: 'ratings', title: t('reports.everyRating'), path: '/ratings', query: comments.query },
  ].flatMap((download) => download || []);
}

/** @param {import('./reports.js').Reports} reports */
export function offerCsv(reports) {
  const { branchId, from, to } = reports.query;
  const offered = downloads(reports);
  const counted = { '': '', tickets: t('reports.filesCountVisits'), stages: t('reports.filesCountStages') }[
    reports.counting.count
  ];
  ask({
    title: t('reports.downloadCsv'),
    body: html`${choiceField(
      t('reports.fromTo', { from, to }),
      'what',
      offered.map(({ name, title }) => [name, title]),
    )}
      ${counted && html`<small>${counted}</small>`}`,
    confirm: t('reports.download'),
    submit: ({ what }) => {
      const [{ path, query }] = offered.filter(({ name }) => name === what);
      return downloadCsv(reports.api, path, query, `usher-${branchId}-${what}-${from}-${to}.csv`);
    },
  });
}
