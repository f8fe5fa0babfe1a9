// Which parts of a visit a branch uses. A desk shows, and asks the server for, only those.
import { askedFor } from '../lib/person.js';

/** @param {Branch} branch */
export const usesStages = ({ services }) => services.some((service) => service.then?.length || service.transferOnly);

/** @param {Branch} branch @param {Service | undefined} service @param {import('../lib/person.js').Detail} wanted */
export const asks = (branch, service, wanted) => askedFor(branch, service).find(({ detail }) => detail === wanted);

/** @param {Branch} branch @param {import('../lib/person.js').Detail} detail */
export const everAsks = (branch, detail) => branch.services.some((service) => asks(branch, service, detail));

/** @param {Branch} branch */
export const usesPeople = (branch) => everAsks(branch, 'name') || everAsks(branch, 'phone');

/** @param {Branch} branch */
export const usesVisits = (branch) => usesStages(branch) || usesPeople(branch);

/** An app can give a ticket stages in a branch that lists none. A plain transfer also makes a route, but one that says nothing new.
 * @param {Branch} branch @param {Ticket | undefined} ticket */
export const isStaged = (branch, ticket) =>
  usesStages(branch) || Boolean(ticket?.then?.length || ticket?.notes || ticket?.toWindowId);

/** Those that give a number to someone who has not booked. @param {Branch} branch */
export const walkInServices = ({ services }) => services.filter((service) => !service.transferOnly && !service.booking?.only);
