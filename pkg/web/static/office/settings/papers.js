import { defaults } from '../../lib/defaults.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { choice, flag, fold, grid, lines, number, text } from './controls.js';
import { newMark } from './ids.js';
import { itemBox, itemList } from './lists.js';
import { serviceTitle } from './services.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** Never one that an earlier item had: drafts and apps may still hold that. @param {string} kind */
const freshId = (kind) => ({ id: `${kind}-${newMark().toLowerCase()}` });

/** What an item of a checklist or form is called. @param {Spot} item */
const itemTitle = (item) => item.at('text').text || item.at('label').text || t('settings.newItem');

/** @param {Spot[]} items */
function idControls(items) {
  /** @param {Spot} item */
  const control = (item) => {
    const title = item.caption(itemTitle(item));
    const drawn = text(item.at('id'), t('settings.idOf', { title }));
    // Where the item is told in words, its id is left out.
    item.at('id').caption('');
    return drawn;
  };
  return items.length ? fold(t('settings.forAppDevelopers'), grid(...items.map(control))) : '';
}

/** @param {Spot} item */
const hintControl = (item) => text(item.at('hint'), t('settings.smallPrint'), t('settings.smallPrintHelp'));

/** A checklist or form whose last item goes, goes too. @param {Spot} whole @param {Spot} list */
const dropIfLast = (whole, list) => () => {
  if (list.list.length === 1) whole.set(undefined);
};

/** @param {Spot} checklist */
const checklistControls = (checklist) =>
  itemList(checklist.at('items'), {
    add: t('settings.addChecklistItem'),
    fresh: () => freshId('item'),
    removed: dropIfLast(checklist, checklist.at('items')),
    draw: (item, tools) =>
      itemBox(
        grid(
          text(item.at('text'), t('settings.item'), t('settings.itemHelp')),
          choice(item.at('kind'), t('settings.kind'), '', [
            ['paper', t('settings.somethingToBring')],
            ['condition', t('settings.somethingThatMustBeTrue')],
          ]),
          hintControl(item),
        ),
        tools,
      ),
  });

/** Those of the question's type, and any that an earlier type left behind. @param {Spot} question */
function limits(question) {
  const type = question.at('type').text || 'text';
  /** @param {string} name @param {string} forType @param {(spot: Spot) => View} draw */
  const limit = (name, forType, draw) =>
    type === forType || question.at(name).value !== undefined ? draw(question.at(name)) : '';
  return [
    limit('maxLength', 'text', (spot) => number(spot, t('settings.mostCharacters'), '', defaults.FormField.maxLength)),
    limit('minimum', 'number', (spot) => number(spot, t('settings.least'), '')),
    limit('maximum', 'number', (spot) => number(spot, t('settings.most'), '')),
    limit('options', 'choice', (spot) => lines(spot, t('settings.options'), t('settings.optionsHelp'))),
  ];
}

/** @param {Spot} form */
const formControls = (form) => [
  itemList(form.at('fields'), {
    add: t('settings.addQuestion'),
    fresh: () => freshId('field'),
    removed: dropIfLast(form, form.at('fields')),
    draw: (question, tools) =>
      itemBox(
        grid(
          text(question.at('label'), t('settings.question'), t('settings.questionHelp')),
          choice(question.at('type'), t('settings.answer'), '', [
            ['text', t('settings.text')],
            ['number', t('settings.number')],
            ['date', t('settings.date')],
            ['phone', t('settings.phoneNumber')],
            ['choice', t('settings.oneOfList')],
            ['boolean', t('settings.yesOrNo')],
          ]),
          ...limits(question),
          hintControl(question),
          flag(question.at('required'), t('settings.required'), t('settings.requiredHelp')),
        ),
        tools,
      ),
  }),
  form.value
    ? grid(
        number(
          form.at('draftDays'),
          t('settings.keepDraftsForDays'),
          t('settings.keepDraftsForDaysHelp'),
          defaults.PapersForm.draftDays,
        ),
      )
    : '',
];

/** @param {Spot} service */
function papersCard(service) {
  const [checklist, form] = [service.at('checklist'), service.at('form')];
  const [items, questions] = [checklist.at('items').list.length, form.at('fields').list.length];
  const summary = html`${serviceTitle(service)} <span class="soft">${t('settings.checklistForm', { items, questions })}</span>`;
  const body = html`<h2>${checklist.caption(t('settings.checklist'))}</h2>${checklistControls(checklist)}
    <h2>${form.caption(t('settings.form'))}</h2>${formControls(form)}
    ${idControls([...checklist.at('items').items, ...form.at('fields').items])}`;
  return html`<div class="card">${fold(summary, body)}</div>`;
}

/** @param {Spot} root */
export const papersSettings = (root) => [
  html`<p class="soft">${t('settings.someoneWhoJoinsByPhone')}</p>`,
  ...root.at('services').items.map(papersCard),
];
