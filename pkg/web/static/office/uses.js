// What a branch makes use of. The pages leave out what it does not.

/** Whether any service's rule is on. @param {Branch} branch @param {'askRating' | 'askName' | 'askPhone'} rule */
const asks = (branch, rule) =>
  branch.services.some(({ rules }) => ![undefined, false, 'off'].includes(rules?.[rule] ?? branch.rules?.[rule]));

/** @param {Branch} branch */
export const asksRatings = (branch) => asks(branch, 'askRating');

/** @param {Branch} branch */
export const asksWho = (branch) => asks(branch, 'askName') || asks(branch, 'askPhone');

/** @param {Branch} branch */
export const hasRoutes = (branch) => branch.services.some((service) => service.then?.length || service.transferOnly);

/** @param {Branch} branch @param {string} serviceType empty for any */
export const hasOutcomes = (branch, serviceType = '') =>
  branch.services.some((service) => service.outcomes?.length && ['', service.serviceType].includes(serviceType));
