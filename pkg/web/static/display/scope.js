// A display can be limited to some services (?serviceType=A,B) or windows (?windowId=3).
import { listFromQuery } from '../lib/address.js';
import { ownName } from '../lib/terms.js';

const serviceTypes = listFromQuery('serviceType').map((type) => type.toUpperCase());
const windowIds = listFromQuery('windowId').map(Number);

export const oneWindow = windowIds.length === 1;

/** @param {string} type */
const wanted = (type) => !serviceTypes.length || serviceTypes.includes(type);

/** The part of a board that this display shows. @param {Board} board @returns {Board} */
export function inScope(board) {
  const windows = board.windows
    .filter((window) => !windowIds.length || windowIds.includes(window.windowId))
    .map((window) => ({
      ...window,
      name: ownName(window.windowNo, window.name),
      tickets: window.tickets?.filter((ticket) => wanted(ticket.serviceType)),
    }))
    .filter((window) => !serviceTypes.length || window.serviceTypes.some(wanted) || window.tickets?.length);
  /** @param {{serviceType: string}} item */
  const shown = ({ serviceType }) =>
    wanted(serviceType) && (!windowIds.length || windows.some((window) => window.serviceTypes.includes(serviceType)));
  return {
    ...board,
    windows,
    services: board.services.filter(shown),
    recentMissed: board.recentMissed.filter(shown),
    recentCalls: board.recentCalls
      .filter((call) => wanted(call.serviceType) && windows.some((window) => window.windowId === call.windowId))
      .map((call) => ({ ...call, windowName: ownName(call.windowNo, call.windowName) })),
  };
}

/** What the address asks for and the branch does not have. @param {Board} board */
export const unknownInScope = (board) => [
  ...serviceTypes
    .filter((type) => !board.services.some((line) => line.serviceType === type))
    .map((type) => `serviceType=${type}`),
  ...windowIds.filter((id) => !board.windows.some((window) => window.windowId === id)).map((id) => `windowId=${id}`),
];
