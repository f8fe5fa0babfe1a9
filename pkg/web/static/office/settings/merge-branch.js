// Merges two managers' descriptions, with what a merge field by field cannot know: that two additions are two things
// even under one id, and that a service and the windows that call it go together.
import { changeServiceId, repointWindows, serviceIn } from './description.js';
import { freeWindowId, newMark, serviceId } from './ids.js';
import { merge, same } from './merge.js';

/** @typedef {import('./description.js').Description} Description */

/** @param {Description} description @param {number} windowId */
const windowIn = (description, windowId) => description.windows?.find((window) => window.windowId === windowId);

/** Theirs are stored, so mine give way. @param {Description} base @param {Description} mine @param {Description} theirs */
function separateAdditions(base, mine, theirs) {
  for (const window of mine.windows ?? []) {
    if (windowIn(base, window.windowId) || !windowIn(theirs, window.windowId)) continue;
    window.windowId = freeWindowId([base, mine, theirs].flatMap(({ windows }) => windows ?? []));
  }
  for (const service of mine.services ?? []) {
    if (serviceIn(base, service.serviceType) || !serviceIn(theirs, service.serviceType)) continue;
    changeServiceId(mine, service, serviceId(service.name ?? '', newMark()));
  }
}

/** Whether a manager changed a service, or gave it another window or weight. @param {Description} base @param {Description} edited @param {string} type */
function workedOn(base, edited, type) {
  /** @param {import('./description.js').Post | undefined} window */
  const use = (window) => window?.serviceTypes?.includes(type) && [window.weights?.[type]];
  const newUse = edited.windows?.some((window) => use(window) && !same(use(window), use(windowIn(base, window.windowId))));
  return newUse || !same(serviceIn(base, type), serviceIn(edited, type));
}

/** Undoes the removal of a service, at its windows too. @param {Description} base @param {Description} edited @param {Service} service */
function putBack(base, edited, service) {
  const type = service.serviceType;
  /** @template T @param {T[] | undefined} list @param {T[] | undefined} was @param {T} item */
  const withItem = (list = [], was = [], item) => [...list.slice(0, was.indexOf(item)), item, ...list.slice(was.indexOf(item))];
  edited.services = withItem(edited.services, base.services, service);
  for (const window of edited.windows ?? []) {
    const was = windowIn(base, window.windowId);
    if (!was?.serviceTypes?.includes(type)) continue;
    window.serviceTypes = withItem(window.serviceTypes, was.serviceTypes, type);
    if (was.weights?.[type]) window.weights = { ...window.weights, [type]: was.weights[type] };
  }
}

/** @param {Description} base @param {Description} mine @param {Description} theirs @param {import('./merge.js').Decide} decide */
export function mergeBranch(base, mine, theirs, decide) {
  const [was, ...edited] = [base, mine, theirs].map((description) => structuredClone(description));
  const sides = { mine: edited[0], theirs: edited[1] };
  separateAdditions(was, sides.mine, sides.theirs);
  for (const service of was.services ?? []) {
    const type = service.serviceType;
    const [keeper, remover] = serviceIn(sides.mine, type) ? edited : [sides.theirs, sides.mine];
    const contested = serviceIn(keeper, type) && !serviceIn(remover, type) && workedOn(was, keeper, type);
    if (contested && sides[decide({ path: ['services', type], kind: 'removal' })] === keeper) {
      putBack(was, remover, service);
    } else if (!serviceIn(remover, type)) {
      // It leaves all three, so that its leaving is nobody's change to a window.
      for (const description of [was, ...edited]) {
        description.services = description.services?.filter((other) => other.serviceType !== type);
        repointWindows(description, type);
      }
    }
  }
  return /** @type {Description} */ (merge(was, sides.mine, sides.theirs, { decide }));
}
