import { defaults } from '../../lib/defaults.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { windowLabel } from '../../lib/terms.js';
import { choice, flag, fold, grid, number, text, ticks } from './controls.js';
import { freeWindowId } from './ids.js';
import { itemList } from './lists.js';
import { serviceTitle } from './services.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** @param {Spot} root @param {Spot} window @param {View} tools */
function windowCard(root, window, tools) {
  const services = new Map(root.at('services').items.map((service) => [service.at('serviceType').text, serviceTitle(service)]));
  const served = window.at('serviceTypes').list.map(String);
  const weighted = window.at('callOrder').text === 'weights' || window.at('weights').value;
  /** @param {string} type */
  const weight = (type) =>
    number(
      window.at('weights').at(type),
      t(`Weight of ${services.get(type)}`, `${services.get(type)}的权重`),
      t('Its share of the calls, 1 to 100.', '叫号所占份额，1 至 100。'),
      1,
    );
  const body = grid(
    text(window.at('windowNo'), t('Number', '窗口号'), t('What displays show and say.', '叫号屏显示和播报的编号。'), {
      hint: window.at('windowId').value,
    }),
    text(window.at('name'), t('Name', '名称'), t('Shown beside the number, such as “Lab”.', '显示在窗口号旁，例如“化验室”。')),
    ticks(
      window.at('serviceTypes'),
      t('Calls from', '办理的业务'),
      t('For strict order, tick the most urgent first.', '选择“严格按顺序”时，请先勾选最优先的业务。'),
      [...services],
      (type) => window.at('weights').at(String(type)).set(undefined),
    ),
    choice(
      window.at('callOrder'),
      t('Picks a line by', '多队列叫号方式'),
      t('When it calls from several.', '办理多项业务时生效。'),
      [
        ['longestWait', t('Longest wait, counting priority', '等候最久（计入优先级）')],
        ['order', t('Strict order', '严格按顺序')],
        ['weights', t('Weights, such as 2:1', '按权重，如 2:1')],
      ],
      () => window.at('callOrder').text === 'weights' || window.at('weights').set(undefined),
    ),
    number(
      window.at('slots'),
      t('Tickets at once', '可同时叫号数'),
      t('Above 1 makes it a host’s stand.', '大于 1 即为餐厅迎宾台。'),
      defaults.QueuePost.slots,
    ),
    ...(weighted ? served.map(weight) : []),
    flag(window.at('enabled'), t('In use', '启用'), t('A window that is not in use cannot call.', '停用的窗口不能叫号。'), [
      undefined,
      false,
    ]),
  );
  const title = windowLabel(window.at('windowNo').text || window.at('windowId').text, window.at('name').text);
  const summary = html`${window.caption(title)}
    <span class="soft">${served.map((type) => services.get(type)).join(' · ')}</span>`;
  return html`<div class="card">${fold(summary, html`${body}${tools}`)}</div>`;
}

/** @param {Spot} root @param {Board} [board] */
export function windowsSettings(root, board) {
  const { draft, stored } = root.editor;
  return itemList(root.at('windows'), {
    add: t('Add window', '添加窗口'),
    fresh: () => ({
      windowId: freeWindowId([stored, draft].flatMap(({ windows }) => windows ?? []).concat(board?.windows ?? [])),
      serviceTypes: root
        .at('services')
        .items.slice(0, 1)
        .map((service) => service.at('serviceType').text),
    }),
    draw: (window, tools) => windowCard(root, window, tools),
  });
}
