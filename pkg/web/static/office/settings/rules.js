import { defaults } from '../../lib/defaults.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { choice, grid, number, panel } from './controls.js';
import { spans } from './hours.js';

/** @typedef {import('./spot.js').Spot} Spot */

const usual = defaults.QueueRuleSettings;
/** @typedef {keyof typeof usual} Rule */

/** What a service's priority is worth under the rules in the form. @param {Spot} service @param {Spot} root */
export function headStartText(service, root) {
  const steps = [service, root].map((owner) => owner.at('rules').at('priorityStepSeconds').value);
  const stepSeconds = steps.find((step) => typeof step === 'number') ?? usual.priorityStepSeconds;
  const level = Number(service.at('priority').value);
  const [each, all] = [1, level].map((levels) => Number(((levels * stepSeconds) / 60).toFixed(1)));
  if (!(level > 0))
    return t(`0 to 100. Each level is a head start of ${each} min.`, `0 至 100，每级相当于提前 ${each} 分钟取号。`);
  return t(
    `Each level is a head start of ${each} min, so these tickets count as taken ${all} min earlier.`,
    `每级相当于提前 ${each} 分钟，因此该业务的号按提前 ${all} 分钟取号计算。`,
  );
}

/** @param {Spot} rules @param {Spot} [inherited] the branch's, under a service's @returns {{title: string, body: View}[]} */
export function ruleGroups(rules, inherited) {
  /** @param {Rule} name @param {string} label @param {string} help */
  const amount = (name, label, help) => number(rules.at(name), label, help, inherited?.at(name).value ?? usual[name]);
  /** @param {Rule} name @param {string} label @param {string} help @param {import('./controls.js').Choices} choices */
  const pick = (name, label, help, choices) => {
    const [, fallback] = choices.find(([value]) => value === (inherited?.at(name).value ?? usual[name])) ?? choices[0];
    const unset = inherited
      ? t(`As the branch: ${fallback}`, `同网点：${fallback}`)
      : t(`Default: ${fallback}`, `默认：${fallback}`);
    return choice(rules.at(name), label, help, [[undefined, unset], ...choices]);
  };
  /** @param {Rule} name @param {string} label @param {string} help */
  const yesOrNo = (name, label, help) =>
    pick(name, label, help, [
      [false, t('No', '否')],
      [true, t('Yes', '是')],
    ]);

  const calling = grid(
    amount(
      'callTimeoutSeconds',
      t('Call timeout (seconds)', '叫号超时（秒）'),
      t('An unanswered call ends after this. 0 is never.', '叫号后无人应答，超过此时间即结束。0 表示不超时。'),
    ),
    amount(
      'callsBeforeMiss',
      t('Calls before a miss', '过号前呼叫次数'),
      t('Each has its own timeout, and the next is made by itself.', '每次呼叫单独计时，超时后自动重呼。'),
    ),
    amount(
      'priorityStepSeconds',
      t('Head start for each priority level (seconds)', '每级优先提前量（秒）'),
      t('Priority is a head start, so ordinary tickets still get their turn.', '优先级只是提前一段时间，普通号不会一直被插队。'),
    ),
    amount(
      'expireAfterSeconds',
      t('Tickets expire after (seconds)', '号码有效期（秒）'),
      t('For one left waiting, missed or parked. 43200 is 12 hours.', '适用于等候、过号或挂起的号。43200 即 12 小时。'),
    ),
  );
  const missed = grid(
    pick(
      'requeue',
      t('A missed ticket comes back', '过号后重新排队'),
      t('Where its holder stands after rejoining.', '重新排队后所处的位置。'),
      [
        ['tail', t('At the end', '排到队尾')],
        ['hold', t('At a held place', '保留位置')],
        ['after', t('After a few others', '顺延若干位')],
        ['never', t('Never', '不允许')],
      ],
    ),
    amount(
      'maxRequeues',
      t('Times it may come back', '最多重新排队次数'),
      t('After that a new number is needed.', '超过后需重新取号。'),
    ),
    amount(
      'requeuePenaltySeconds',
      t('Setback for each miss (seconds)', '每次过号延后（秒）'),
      t('At the end: tickets taken within this time go first too.', '排到队尾时，此时间内新取的号也排在其前面。'),
    ),
    amount(
      'graceSeconds',
      t('The place is held for (seconds)', '位置保留时间（秒）'),
      t(
        'Held: behind those who were waiting at the miss, ahead of all who came later.',
        '保留位置时，排在过号时已在等候的人之后、后来者之前。',
      ),
    ),
    amount('requeueAfter', t('Tickets that go first', '顺延位数'), t('For “after a few others”.', '用于“顺延若干位”。')),
  );
  rules.at('peakHours').caption(t('Peak hours', '高峰时段'));
  const peak = html`${grid(
    amount(
      'peakLineLength',
      t('A line is at its peak above', '高峰排队人数'),
      t('Tickets taken at a peak come back at the end if missed. 0 is never.', '高峰期取的号过号后一律排到队尾。0 表示不启用。'),
    ),
  )}${spans(rules.at('peakHours'), t('Add peak hours', '添加高峰时段'), { from: '11:30', to: '13:30' })}`;
  const checkIn = grid(
    yesOrNo(
      'requireCheckIn',
      t('Phone tickets must check in', '手机取号需签到'),
      t('They keep their place, but are not called until they arrive.', '位置保留，到场签到后才会被呼叫。'),
    ),
    yesOrNo(
      'checkInOnSite',
      t('Checking in needs the on-site code', '签到需现场验证码'),
      t('The kiosk shows it, so nobody checks in from the bus.', '验证码显示在取号机上，防止未到场先签到。'),
    ),
    yesOrNo(
      'checkInSeats',
      t('A called guest’s check-in seats them', '被叫客人签到即入座'),
      t('For restaurants: it finishes the ticket.', '适用于餐厅：签到后该号即完成。'),
    ),
  );
  const limits = grid(
    amount(
      'maxLivePerUser',
      t('Tickets a customer may hold', '每位客户可持号数'),
      t('At once, for each service. 0 is any number.', '每项业务同时持有的数量。0 表示不限。'),
    ),
    amount(
      'anonymousTakesPerMinute',
      t('Phone takes a minute from one address', '同一网络地址每分钟取号数'),
      t('Raise it if guests share the hall’s Wi-Fi. Kiosks are never limited.', '客人共用大厅 Wi-Fi 时可调高。取号机不受限制。'),
    ),
    amount(
      'maxAnonymousLive',
      t('Anonymous tickets in a line', '每队匿名号上限'),
      t('Left empty, one network address may hold a fifth of them.', '留空时，同一网络地址最多持有其中的五分之一。'),
    ),
  );
  return [
    { title: t('Calling', '叫号'), body: calling },
    { title: t('Missed calls', '过号'), body: missed },
    { title: t('Peak relief', '高峰期'), body: peak },
    { title: t('Checking in', '签到'), body: checkIn },
    { title: t('Limits', '取号限制'), body: limits },
  ];
}

/** @param {Spot} root */
export const rulesSettings = (root) => [
  html`<p class="soft">${t('An empty box keeps the value shown in grey. Tickets already taken keep the rules they were taken with.', '留空则使用灰色的默认值。已取的号仍按取号时的规则处理。')}</p>`,
  ...ruleGroups(root.at('rules')).map(({ title, body }) => panel(title, '', body)),
];
