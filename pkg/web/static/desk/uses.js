// Which parts of a visit a branch uses. A desk shows, and asks the server for, only those.

/** @param {Branch} branch */
export const usesStages = ({ services }) => services.some((service) => service.then?.length || service.transferOnly);

/** @param {Branch} branch @param {Service | undefined} service @param {'askName' | 'askPhone'} rule */
export const asks = (branch, service, rule) => service?.rules?.[rule] ?? branch.rules?.[rule] ?? 'off';

/** @param {Branch} branch @param {'askName' | 'askPhone'} rule */
export const everAsks = (branch, rule) => branch.services.some((service) => asks(branch, service, rule) !== 'off');

/** @param {Branch} branch */
export const usesPeople = (branch) => everAsks(branch, 'askName') || everAsks(branch, 'askPhone');

/** @param {Branch} branch */
export const usesVisits = (branch) => usesStages(branch) || usesPeople(branch);

/** An app can give a ticket stages in a branch that lists none. A plain transfer also makes a route, but one that says nothing new.
 * @param {Branch} branch @param {Ticket | undefined} ticket */
export const isStaged = (branch, ticket) =>
  usesStages(branch) || Boolean(ticket?.then?.length || ticket?.notes || ticket?.toWindowId);
