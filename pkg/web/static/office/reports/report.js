// All that the reports page shows of some days, fetched together.
import { fetchBookingFigures } from './bookings.js';
import { reportRows } from './rows.js';

const GROUPINGS = ['', 'hour', 'day', 'service', 'window', 'operator'];

/**
 * @typedef {object} Counting
 * @property {'' | 'tickets' | 'stages'} count empty for a branch without stages, where the two are the same
 * @property {boolean} outcomes whether to count those too
 * @property {boolean} bookings likewise
 *
 * @typedef {object} Report
 * @property {Counting['count']} count
 * @property {ReportRow} total
 * @property {ReportRow | undefined} visits the total of whole visits, where the stages of all services are counted
 * @property {Record<'hours' | 'days' | 'services' | 'windows' | 'operators' | 'outcomes', ReportRow[]>} by
 * @property {Staffing} staffing
 * @property {import('./bookings.js').BookingFigures | null} booked
 */

/** Counting visits would miss the outcomes of all stages but the last. */
export const BY_OUTCOME = { groupBy: 'service,outcome', count: 'stages' };

/**
 * @param {import('../../lib/api.js').Api} api @param {Fields} query @param {Counting} counting
 * @param {() => boolean} goOn is asked before each further page
 * @returns {Promise<Report>}
 */
export async function fetchReport(api, query, { count, outcomes, bookings }, goOn) {
  /** @param {Fields} asked */
  const rows = (asked) => reportRows(api, { ...query, ...asked }, goOn);
  const [staffing, [[total], hours, days, services, windows, operators], [visits], byOutcome, booked] = await Promise.all([
    /** @type {Promise<Staffing>} */ (api.get('/reports/staffing', query)),
    Promise.all(GROUPINGS.map((groupBy) => rows({ groupBy, count }))),
    count === 'stages' && !query.serviceType ? rows({}) : [],
    outcomes ? rows(BY_OUTCOME) : [],
    bookings ? fetchBookingFigures(api, query, count, goOn) : null,
  ]);
  return { count, total, visits, staffing, booked, by: { hours, days, services, windows, operators, outcomes: byOutcome } };
}
