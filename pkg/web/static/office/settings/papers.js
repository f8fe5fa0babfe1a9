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
const itemTitle = (item) => item.at('text').text || item.at('label').text || t('New item', '新项目');

/** @param {Spot[]} items */
function idControls(items) {
  /** @param {Spot} item */
  const control = (item) => {
    const title = item.caption(itemTitle(item));
    const drawn = text(item.at('id'), t(`Id of “${title}”`, `“${title}”的代码`));
    // Where the item is told in words, its id is left out.
    item.at('id').caption('');
    return drawn;
  };
  return items.length ? fold(t('For app developers', '供应用开发者使用'), grid(...items.map(control))) : '';
}

/** @param {Spot} item */
const hintControl = (item) => text(item.at('hint'), t('Small print', '补充说明'), t('Shown under it.', '显示在下方的小字。'));

/** A checklist or form whose last item goes, goes too. @param {Spot} whole @param {Spot} list */
const dropIfLast = (whole, list) => () => {
  if (list.list.length === 1) whole.set(undefined);
};

/** @param {Spot} checklist */
const checklistControls = (checklist) =>
  itemList(checklist.at('items'), {
    add: t('Add checklist item', '添加材料或条件'),
    fresh: () => freshId('item'),
    removed: dropIfLast(checklist, checklist.at('items')),
    draw: (item, tools) =>
      itemBox(
        grid(
          text(item.at('text'), t('Item', '内容'), t('Such as “Passport or ID card”.', '例如“身份证或护照”。')),
          choice(item.at('kind'), t('Kind', '类型'), '', [
            ['paper', t('Something to bring', '需携带的材料')],
            ['condition', t('Something that must be true', '需满足的条件')],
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
    limit('maxLength', 'text', (spot) => number(spot, t('Most characters', '最多字数'), '', defaults.FormField.maxLength)),
    limit('minimum', 'number', (spot) => number(spot, t('Least', '最小值'), '')),
    limit('maximum', 'number', (spot) => number(spot, t('Most', '最大值'), '')),
    limit('options', 'choice', (spot) => lines(spot, t('Options', '选项'), t('One a line.', '每行一个。'))),
  ];
}

/** @param {Spot} form */
const formControls = (form) => [
  itemList(form.at('fields'), {
    add: t('Add question', '添加填写项'),
    fresh: () => freshId('field'),
    removed: dropIfLast(form, form.at('fields')),
    draw: (question, tools) =>
      itemBox(
        grid(
          text(question.at('label'), t('Question', '标题'), t('What the customer and the clerk read.', '客户和柜员看到的名称。')),
          choice(question.at('type'), t('Answer', '类型'), '', [
            ['text', t('Text', '文字')],
            ['number', t('Number', '数字')],
            ['date', t('Date', '日期')],
            ['phone', t('Phone number', '电话')],
            ['choice', t('One of a list', '单选')],
            ['boolean', t('Yes or no', '是或否')],
          ]),
          ...limits(question),
          hintControl(question),
          flag(
            question.at('required'),
            t('Required', '必填'),
            t('The form cannot be handed in without it.', '未填写则不能提交表单。'),
          ),
        ),
        tools,
      ),
  }),
  form.value
    ? grid(
        number(
          form.at('draftDays'),
          t('Keep drafts for (days)', '草稿保留天数'),
          t('Counted from the last save.', '从最后一次保存起算。'),
          defaults.PapersForm.draftDays,
        ),
      )
    : '',
];

/** @param {Spot} service */
function papersCard(service) {
  const [checklist, form] = [service.at('checklist'), service.at('form')];
  const [items, questions] = [checklist.at('items').list.length, form.at('fields').list.length];
  const summary = html`${serviceTitle(service)} <span class="soft">${t(`Checklist: ${items} · Form: ${questions}`, `清单 ${items} 项 · 表单 ${questions} 项`)}</span>`;
  const body = html`<h2>${checklist.caption(t('Checklist', '材料清单'))}</h2>${checklistControls(checklist)}
    <h2>${form.caption(t('Form', '预填表单'))}</h2>${formControls(form)}
    ${idControls([...checklist.at('items').items, ...form.at('fields').items])}`;
  return html`<div class="card">${fold(summary, body)}</div>`;
}

/** @param {Spot} root */
export const papersSettings = (root) => [
  html`<p class="soft">${t('Someone who joins by phone must confirm every item of the checklist, and may fill in the form. The clerk sees both.', '手机取号时须逐项确认材料清单，并可预填表单。柜员叫号后可查看。')}</p>`,
  ...root.at('services').items.map(papersCard),
];
