import { defaults } from '../../lib/defaults.js';
import { t } from '../../lib/language.js';
import { html, typed } from '../../lib/screen.js';
import { toast } from '../../lib/toast.js';
import { fold, grid, labelled, number, text } from './controls.js';
import { changeServiceId, repointWindows, serviceIn } from './description.js';
import { hoursControls } from './hours.js';
import { markOf, newMark, serviceId } from './ids.js';
import { itemList } from './lists.js';
import { headStartText, ruleGroups } from './rules.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** @param {Spot} service */
export const serviceTitle = (service) => service.at('name').text.trim() || t('New service', '新业务');

/** Until the service is saved, its id follows its name, unless someone has chosen one. @param {Spot} service @param {string} name */
function setName(service, name) {
  const { editor } = service;
  const id = service.at('serviceType').text;
  if (!editor.hasSent(id) && id === serviceId(service.at('name').text, markOf(id))) {
    changeServiceId(editor.draft, /** @type {Service} */ (service.value), serviceId(name, markOf(id)));
  }
  service.at('name').set(name);
}

/** For an app that expects a certain id, or to bring back a removed service with its reports. @param {Spot} service */
function idControl(service) {
  const { editor } = service;
  const spot = service.at('serviceType');
  /** @param {Event} event */
  const choose = (event) => {
    const id = typed(event).trim().toUpperCase() || serviceId(service.at('name').text, newMark());
    if (id !== spot.text && serviceIn(editor.draft, id))
      toast(t('Another service has that id.', '该代码已被其他业务使用。'), 'bad');
    else changeServiceId(editor.draft, /** @type {Service} */ (service.value), id);
    spot.set(spot.value);
    /** @type {HTMLInputElement} */ (event.target).value = spot.text;
  };
  return labelled(
    spot,
    t('Id', '业务代码'),
    t('What apps call this service. It cannot change once it is saved.', '供应用调用时使用，保存后不可修改。'),
    html`<input id=${spot.path} autocomplete="off" ?readonly=${editor.hasSent(spot.text)} aria-invalid=${spot.atFault}
      aria-describedby="${spot.path}-help" .value=${spot.text} @change=${choose} />`,
  );
}

/** @param {Spot} root @param {Spot} service @param {View} tools */
function serviceCard(root, service, tools) {
  const basics = grid(
    text(service.at('name'), t('Name', '名称'), t('What customers read.', '客户看到的业务名称。'), {
      set: (name) => setName(service, String(name)),
    }),
    text(
      service.at('prefix'),
      t('Prefix', '号码前缀'),
      t('One to four letters: A gives A001.', '1 至 4 个字母，例如 A 对应 A001。'),
    ),
    number(
      service.at('serviceSeconds'),
      t('Usual service time (seconds)', '通常办理时长（秒）'),
      t('For estimates, until real times are known.', '在积累实际数据之前用于估算等候时间。'),
      defaults.Service.serviceSeconds,
    ),
    number(
      service.at('priority'),
      t('Priority', '优先级'),
      `${headStartText(service, root)} ${t('Above 0, anonymous phones cannot take it.', '大于 0 时，匿名手机用户不能取号。')}`,
      0,
    ),
    number(service.at('dailyCap'), t('Tickets a day', '每日号量'), t('Empty is no limit.', '留空表示不限。')),
    number(service.at('minParty'), t('Smallest party', '最少人数'), t('For a restaurant’s table size.', '用于餐厅桌型。')),
    number(
      service.at('maxParty'),
      t('Largest party', '最多人数'),
      t('The party’s size then picks this line.', '取号时按人数自动排入此队。'),
    ),
  );
  const rules = ruleGroups(service.at('rules'), root.at('rules')).map(({ title, body }) => html`<h3>${title}</h3>${body}`);
  const body = html`${basics}
    ${fold(service.at('rules').caption(t('Rules of its own', '单独设置规则')), rules)}
    ${fold(service.at('hours').caption(t('Shorter hours of its own', '单独设置取号时间')), hoursControls(service.at('hours')))}
    ${fold(t('For app developers', '供应用开发者使用'), grid(idControl(service)))}${tools}`;
  const called = root.editor.draft.windows?.some(({ serviceTypes }) => serviceTypes?.includes(service.at('serviceType').text));
  const summary = html`<span class="tag good">${service.at('prefix').text || '?'}</span> ${service.caption(serviceTitle(service))}
    ${called ? '' : html`<span class="soft">${t('No window calls it yet: tick it under Windows.', '尚无窗口办理，请在“窗口”中勾选。')}</span>`}`;
  return html`<div class="card">${fold(summary, body)}</div>`;
}

/** @param {Spot} root */
export const servicesSettings = (root) => [
  html`<p class="soft">${t('Each service has one line. One that you remove takes no new tickets, and is worked until empty.', '每项业务对应一个队列。删除的业务不再放号，已取的号可继续办理。')}</p>`,
  itemList(root.at('services'), {
    add: t('Add service', '添加业务'),
    fresh: () => {
      const taken = root.at('services').items.map((service) => service.at('prefix').text.toUpperCase());
      const prefix = [...'ABCDEFGHJKLMNPQRSTUVWXYZ'].find((letter) => !taken.includes(letter));
      return { serviceType: serviceId('', newMark()), prefix };
    },
    draw: (service, tools) => serviceCard(root, service, tools),
    removed: (service) => repointWindows(root.editor.draft, service.at('serviceType').text),
  }),
];
