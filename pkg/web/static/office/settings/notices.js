import { defaults } from '../../lib/defaults.js';
import { t } from '../../lib/language.js';
import { html, repeat } from '../../lib/screen.js';
import { choice, flag, fold, grid, lines, number, panel, text, ticks } from './controls.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** @returns {[string, string][]} */
const kinds = () => [
  ['taken', t('Taken', '取号成功')],
  ['place', t('Moving up', '排队进度')],
  ['called', t('Called', '叫号')],
  ['missed', t('Missed', '过号')],
  ['cancelled', t('Cancelled by staff', '被工作人员取消')],
];

/** @param {Spot} texts */
const wording = (texts) => grid(...kinds().map(([kind, name]) => text(texts.at(kind), name)));

/** @param {Spot} sms */
const smsControls = (sms) =>
  grid(
    lines(
      sms.at('countryCodes'),
      t('Country codes', '国家区号'),
      t('One a line, such as +86. Other numbers are refused.', '每行一个，如 +86。其他号码不予发送。'),
    ),
    number(sms.at('perTicket'), t('Messages a ticket', '每个号最多条数'), '', defaults.NoticeSMS.perTicket),
    number(
      sms.at('dailyCap'),
      t('Messages a day', '每日最多条数'),
      t('A cap on the cost.', '用于控制费用。'),
      defaults.NoticeSMS.dailyCap,
    ),
  );

/** @param {Spot} fields the template's keywords, each with its text */
function keywords(fields) {
  /** @param {{target: HTMLInputElement}} event */
  const add = ({ target }) => {
    if (target.value.trim()) fields.at(target.value.trim()).set('{ticketNo}');
    target.value = '';
  };
  const help = t('Empty it to remove the keyword.', '清空即删除该关键词。');
  /** An emptied keyword goes when the caret leaves it, so that its text can be typed anew. @param {string} name */
  const keyword = (name) => {
    const spot = fields.at(name);
    /** @param {unknown} value */
    const set = (value) => fields.set({ ...Object(fields.value), [name]: value });
    return html`<div @change=${() => spot.set(spot.text)}>${text(spot, name, help, { set })}</div>`;
  };
  fields.caption(t('Keywords', '关键词'));
  return [
    repeat(Object.keys(fields.value ?? {}), String, keyword),
    html`<label class="field"><span>${t('Add a keyword', '添加关键词')}</span><input id=${fields.path} aria-invalid=${fields.atFault} placeholder="thing2" @change=${add} />
      <small>${t('As the template names it.', '与模板中的名称一致。')}</small></label>`,
  ];
}

/** @param {Spot} wechat */
const wechatControls = (wechat) =>
  grid(
    text(
      wechat.at('templateId'),
      t('Template id', '模板 ID'),
      t('From the mini-program’s console.', '在小程序后台的订阅消息中查看。'),
    ),
    text(wechat.at('page'), t('Page that a tap opens', '点击后打开的页面'), '', {
      hint: 'pages/ticket/index?ticketId={ticketId}',
    }),
    choice(wechat.at('state'), t('Edition', '小程序版本'), '', [
      ['formal', t('Released', '正式版')],
      ['trial', t('Trial', '体验版')],
      ['developer', t('Developer', '开发版')],
    ]),
    ...keywords(wechat.at('fields')),
  );

/** @param {Spot} root */
export function noticesSettings(root) {
  const notices = root.at('notices');
  const [sms, wechat] = [notices.at('sms'), notices.at('wechat')];
  const placeholders = '{branch} {service} {ticketNo} {place} {ahead} {estimate} {window} {rejoin} {time} {date}';
  return [
    panel(
      t('When customers are told', '何时通知客户'),
      t('For those who subscribe. An open phone page is always live.', '适用于已订阅的客户。手机页面始终实时更新。'),
      grid(
        number(
          notices.at('everyPlaces'),
          t('At every multiple of this place', '每前进多少位通知'),
          t('10 tells them at 30, 20 and 10. 0 is never.', '设为 10 即在第 30、20、10 位时通知。0 表示不通知。'),
          defaults.NoticeSettings.everyPlaces,
        ),
        number(
          notices.at('eachStepWithin'),
          t('At each step within the first', '前几位逐位通知'),
          t('0 is never.', '0 表示不通知。'),
          defaults.NoticeSettings.eachStepWithin,
        ),
        number(
          notices.at('lastMessageAhead'),
          t('Keep the last message until this many are ahead', '最后一条留到前面剩几位'),
          t('WeChat allows one message for each consent.', '微信每次授权只能发送一条消息。'),
          defaults.NoticeSettings.lastMessageAhead,
        ),
        number(
          notices.at('staleAfterSeconds'),
          t('Drop an unsent notice after (seconds)', '通知失效时间（秒）'),
          t('Late news misleads.', '超时未能发出的通知将被丢弃。'),
          defaults.NoticeSettings.staleAfterSeconds,
        ),
        ticks(notices.at('off'), t('Never send', '不发送'), '', kinds()),
      ),
    ),
    panel(
      t('Your own wording', '自定义文案'),
      t(`An empty box keeps the usual text. You can use ${placeholders}`, `留空则使用默认文案。可使用 ${placeholders}`),
      fold(notices.at('english').caption(t('In English', '英文')), wording(notices.at('english'))),
      fold(notices.at('chinese').caption(t('In Chinese', '中文')), wording(notices.at('chinese'))),
    ),
    panel(
      t('Channels', '通知渠道'),
      t('The server needs the provider’s credentials too.', '还需在服务器上配置相应服务商的凭据。'),
      flag(
        sms,
        t('Text messages', '短信'),
        t('For signed-in customers, and through staff.', '面向已登录客户，或由工作人员代为订阅。'),
        [{ perTicket: 20 }, undefined],
      ),
      sms.value ? smsControls(sms) : '',
      flag(
        wechat,
        t('WeChat subscribe messages', '微信订阅消息'),
        t('Through your own mini-program.', '通过您自己的小程序发送。'),
        [{ state: 'formal' }, undefined],
      ),
      wechat.value ? wechatControls(wechat) : '',
    ),
  ];
}
