// A branch's own names for itself, its services and its windows, in the reader's language.
import { catalogueFor } from './catalogue.js';
import { language } from './language.js';

/** @typedef {{name?: string, names?: Record<string, string>}} Named */

/** @param {Named | undefined} named @param {string} wanted a catalogue's language */
export function translatedName({ names = {} } = {}, wanted = language()) {
  const [, name] = Object.entries(names).find(([tag]) => catalogueFor(tag) === wanted) ?? [];
  return names[wanted] ?? name;
}

/** @template {Named} T @param {T} shown @param {Named | undefined} described @returns {T} */
const renamed = (shown, described) => ({ ...shown, name: translatedName(described) ?? shown.name });

/** @param {Branch} branch @param {number} windowId */
export const windowIn = (branch, windowId) => branch.windows?.find((window) => window.windowId === windowId);

/** The hall with every name in the page's language, so that no screen has to remember to ask.
 * @param {Branch} branch @param {Board} board @returns {import('./hall.js').Scene} */
export function inOwnLanguage(branch, board) {
  /** @param {string} type */
  const serviceOf = (type) => branch.services.find(({ serviceType }) => serviceType === type);
  return {
    branch: { ...renamed(branch, branch), services: branch.services.map((service) => renamed(service, service)) },
    board: {
      ...board,
      services: board.services.map((line) => renamed(line, serviceOf(line.serviceType))),
      windows: board.windows.map((window) => renamed(window, windowIn(branch, window.windowId))),
      recentCalls: board.recentCalls.map((call) => ({
        ...call,
        windowName: translatedName(windowIn(branch, call.windowId)) ?? call.windowName,
      })),
    },
  };
}
