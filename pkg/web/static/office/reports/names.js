// What the reports call the services, outcomes and windows in their rows.
import { windowLabel } from '../../lib/terms.js';
import { nameIn } from '../settings/ids.js';

/** The server gives the id for the name of a service that the branch has forgotten. @param {{serviceType?: string, serviceName?: string}} row */
export const serviceNameIn = ({ serviceType = '', serviceName = serviceType }) =>
  serviceName === serviceType ? nameIn(serviceType) : serviceName;

/** It does the same for an outcome. @param {{outcome?: string, outcomeName?: string}} row */
export const outcomeNameIn = ({ outcome = '', outcomeName = outcome }) =>
  outcomeName === outcome ? nameIn(outcome) : outcomeName;

/** Empty for the row of the tickets that reached no window. @param {{windowNo?: string}} row @param {Board} board */
export const windowNameIn = ({ windowNo }, board) =>
  windowNo ? windowLabel(windowNo, board.windows.find((window) => window.windowNo === windowNo)?.name) : '';
