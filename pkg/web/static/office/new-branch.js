import { asRefusal, Refusal } from '../lib/api.js';
import { ask, choiceField, field } from '../lib/dialog.js';
import { fetchLanguage, inLanguage, language, t } from '../lib/language.js';
import { html } from '../lib/screen.js';
import { zoneSuggestions } from './settings/branch.js';
import { carryWarnings } from './settings/editor.js';
import { languageChoices } from './settings/languages.js';
import { Unheard } from './unheard.js';

const FIRST_BRANCH_ID = 1001;

/** The branch that an unanswered request made, if it did. @param {Unheard} unheard @param {import('./unheard.js').Write} write @returns {Promise<Branch | null>} */
async function madeAfterAll(unheard, write) {
  try {
    // Sending it again without looking first would make a branch that is no longer wanted.
    await unheard.api.get(write.path);
  } catch (thrown) {
    if (asRefusal(thrown).status !== 404) throw thrown;
    return null;
  }
  return unheard.outcomeOf(write);
}

/** @param {Unheard} unheard @param {string} branchId @param {Fields} description @returns {Promise<Branch>} */
async function create(unheard, branchId, description) {
  /** @param {number} ifRevision */
  const write = (ifRevision) => ({ method: 'PUT', path: `/branches/${branchId}`, body: { ...description, ifRevision } });
  const earlier = unheard.otherThan(write(0));
  const made = earlier && (await madeAfterAll(unheard, earlier));
  if (made && made.branchId !== Number(branchId)) {
    const message = t('office.wasCreatedAfterAll', { name: made.name, branchId: made.branchId });
    throw new Refusal(409, { message });
  }
  try {
    return await unheard.send(write(made?.revision ?? 0));
  } catch (thrown) {
    if (asRefusal(thrown).error !== 'BRANCH_CHANGED') throw thrown;
    throw new Refusal(409, { message: t('office.thereIsAlreadyBranch', { branchId }) });
  }
}

/** A branch starts with one service and one window, so that it works at once. @param {import('../lib/gate.js').Entry} entry */
export function newBranch(entry) {
  const unheard = new Unheard(entry, 'branch');
  const freeId = entry.branches.reduce((free, { branchId }) => Math.max(free, branchId + 1), FIRST_BRANCH_ID);
  const ownFirst = languageChoices().sort(([a], [b]) => Number(b === language()) - Number(a === language()));
  ask({
    title: t('office.newBranch'),
    body: html`${field(t('staff.nameLabel'), html`<input name="name" maxlength="100" required />`)}
      ${field(t('page.branchNumber'), html`<input name="branchId" type="number" min="1" value=${freeId} required />`, t('office.itPartOfScreensAddresses'))}
      ${field(t('staff.timeZone'), html`<input name="timeZone" list="zones" value=${Intl.DateTimeFormat().resolvedOptions().timeZone} required />`)}
      ${choiceField(t('staff.language'), 'locale', ownFirst)}${zoneSuggestions()}`,
    confirm: t('office.create'),
    submit: async ({ branchId, ...named }) => {
      await fetchLanguage(named.locale);
      const services = [{ serviceType: 'GENERAL', name: inLanguage(named.locale, () => t('hall.general')), prefix: 'A' }];
      const windows = [{ windowId: 1, serviceTypes: ['GENERAL'] }];
      carryWarnings(await create(unheard, branchId, { ...named, services, windows }));
      location.hash = 'services';
      location.search = `branchId=${branchId}`;
    },
  });
}
