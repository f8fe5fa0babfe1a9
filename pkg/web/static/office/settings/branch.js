import { defaults } from '../../lib/defaults.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { choice, grid, number, panel, text, ticks } from './controls.js';

/** @type {import('./controls.js').Choices} */
export const languages = [
  ['en', 'English'],
  ['zh-CN', '简体中文'],
];

/** Only names come from the browser. Its rules may be old, so every offset and day comes from the server. */
export const zoneSuggestions = () =>
  html`<datalist id="zones">${(Intl.supportedValuesOf?.('timeZone') ?? []).map((zone) => html`<option value=${zone}></option>`)}</datalist>`;

/** @param {import('./spot.js').Spot} root */
export const branchSettings = (root) => [
  panel(
    t('Name and place', '名称与地区'),
    '',
    zoneSuggestions(),
    grid(
      text(root.at('name'), t('Name', '网点名称'), t('Shown on displays and tickets.', '显示在叫号屏和号票上。')),
      text(root.at('timeZone'), t('Time zone', '时区'), t('Days, hours and times follow it.', '日期、营业时间均按此时区计算。'), {
        suggestions: 'zones',
      }),
      choice(
        root.at('locale'),
        t('Language', '语言'),
        t('Of the display and the kiosk.', '叫号屏和取号机的默认语言。'),
        languages,
      ),
      text(
        root.at('dayStartsAt'),
        t('The day starts at', '营业日起始时间'),
        t('Numbering restarts then. Use 04:00 if evenings run past midnight.', '号码在此时重新计数。营业到深夜可设为 04:00。'),
        { hint: '00:00' },
      ),
    ),
  ),
  panel(
    t('Displays', '叫号屏'),
    '',
    grid(
      text(
        root.at('announcement'),
        t('Notice line', '公告'),
        t('A line of text at the foot of every display, and on phones.', '显示在叫号屏底部和手机页面上的一行文字。'),
      ),
      ticks(
        root.at('languages'),
        t('Calls are spoken in', '语音播报语言'),
        t('In the order you tick them. With none, in the branch’s language.', '按勾选顺序播报；不选则使用网点语言。'),
        languages,
      ),
    ),
  ),
  panel(
    t('Who may do what', '权限'),
    '',
    grid(
      choice(
        root.at('remoteJoin'),
        t('Taking a number by phone', '手机取号'),
        t('When anyone may, displays show a QR code to join.', '对所有人开放时，叫号屏会显示取号二维码。'),
        [
          ['off', t('Nobody: in the hall only', '关闭：仅限现场取号')],
          ['customers', t('Signed-in customers', '仅限已登录客户')],
          ['open', t('Anyone', '所有人')],
        ],
      ),
      ticks(root.at('clerksMay'), t('Clerks may also', '柜员还可以'), t('Managers always may.', '网点经理始终拥有这些权限。'), [
        ['callOutOfTurn', t('Call out of turn', '不按顺序叫号')],
        ['move', t('Move a ticket', '调整排队顺序')],
      ]),
    ),
  ),
  panel(
    t('Reports and privacy', '报表与隐私'),
    '',
    grid(
      number(
        root.at('targetWaitSeconds'),
        t('Target wait (seconds)', '目标等候时间（秒）'),
        t('Reports and the staffing table measure against it.', '报表和排班建议以此为标准。'),
        defaults.Branch.targetWaitSeconds,
      ),
      number(
        root.at('retentionDays'),
        t('Keep personal data for (days)', '个人数据保留天数'),
        t('Tickets are deleted after this. The reports’ totals stay.', '到期后删除号票数据，报表汇总不受影响。'),
        defaults.Branch.retentionDays,
      ),
    ),
  ),
];
