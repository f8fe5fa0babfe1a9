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
  if (!(level > 0)) return t('settings.toEachLevelHeadStart', { each });
  return t('settings.eachLevelHeadStart', { each, all });
}

/** @param {Spot} rules @param {Spot} [inherited] the branch's, under a service's @returns {{title: string, body: View}[]} */
export function ruleGroups(rules, inherited) {
  /** @param {Rule} name @param {string} label @param {string} help */
  const amount = (name, label, help) => number(rules.at(name), label, help, inherited?.at(name).value ?? usual[name]);
  /** @param {Rule} name @param {string} label @param {string} help @param {import('./controls.js').Choices} choices */
  const pick = (name, label, help, choices) => {
    const [, fallback] = choices.find(([value]) => value === (inherited?.at(name).value ?? usual[name])) ?? choices[0];
    const unset = inherited ? t('settings.asBranch', { fallback }) : t('settings.defaultFallback', { fallback });
    return choice(rules.at(name), label, help, [[undefined, unset], ...choices]);
  };
  /** @param {Rule} name @param {string} label @param {string} help */
  const yesOrNo = (name, label, help) =>
    pick(name, label, help, [
      [false, t('page.no')],
      [true, t('page.yes')],
    ]);
  /** @param {Rule} name @param {string} label @param {string} help */
  const asking = (name, label, help) =>
    pick(name, label, help, [
      ['off', t('page.no')],
      ['optional', t('settings.askOptional')],
      ['required', t('settings.askRequired')],
    ]);

  const calling = grid(
    amount('callTimeoutSeconds', t('settings.callTimeoutSeconds'), t('settings.callTimeoutSecondsHelp')),
    amount('callsBeforeMiss', t('settings.callsBeforeMiss'), t('settings.callsBeforeMissHelp')),
    amount('priorityStepSeconds', t('settings.headStartForEachPriority'), t('settings.headStartForEachPriorityHelp')),
    amount('expireAfterSeconds', t('settings.ticketsExpireAfterSeconds'), t('settings.ticketsExpireAfterSecondsHelp')),
  );
  const missed = grid(
    pick('requeue', t('settings.missedTicketComesBack'), t('settings.missedTicketComesBackHelp'), [
      ['tail', t('staff.atEnd')],
      ['hold', t('settings.atHeldPlace')],
      ['after', t('settings.afterFewOthers')],
      ['never', t('settings.never')],
    ]),
    amount('maxRequeues', t('settings.timesItMayComeBack'), t('settings.timesItMayComeBackHelp')),
    amount('requeuePenaltySeconds', t('settings.setbackForEachMissSeconds'), t('settings.setbackForEachMissSecondsHelp')),
    amount('graceSeconds', t('settings.placeIsHeldForSeconds'), t('settings.placeIsHeldForSecondsHelp')),
    amount('requeueAfter', t('settings.ticketsThatGoFirst'), t('settings.ticketsThatGoFirstHelp')),
  );
  rules.at('peakHours').caption(t('settings.peakHours'));
  const peak = html`${grid(
    amount('peakLineLength', t('settings.lineAtPeakAbove'), t('settings.lineAtPeakAboveHelp')),
  )}${spans(rules.at('peakHours'), t('settings.addPeakHours'), { from: '11:30', to: '13:30' })}`;
  const checkIn = grid(
    yesOrNo('requireCheckIn', t('settings.phoneTicketsMustCheckIn'), t('settings.phoneTicketsMustCheckInHelp')),
    yesOrNo('checkInOnSite', t('settings.checkingInNeedsOnSite'), t('settings.checkingInNeedsOnSiteHelp')),
    yesOrNo('checkInSeats', t('settings.calledGuestsCheckInSeats'), t('settings.calledGuestsCheckInSeatsHelp')),
  );
  const asks = grid(
    asking('askName', t('settings.askName'), t('settings.askNameHelp')),
    asking('askPhone', t('settings.askPhone'), t('settings.askPhoneHelp')),
  );
  const visit = grid(
    amount('maxDelays', t('settings.maxDelays'), t('settings.maxDelaysHelp')),
    yesOrNo('requireOutcome', t('settings.requireOutcome'), t('settings.requireOutcomeHelp')),
    yesOrNo('askRating', t('settings.askRating'), t('settings.askRatingHelp')),
  );
  const limits = grid(
    amount('maxLivePerUser', t('settings.ticketsCustomerMayHold'), t('settings.ticketsCustomerMayHoldHelp')),
    amount('anonymousTakesPerMinute', t('settings.phoneTakesMinuteFromOne'), t('settings.phoneTakesMinuteFromOneHelp')),
    amount('maxAnonymousLive', t('settings.anonymousTicketsInLine'), t('settings.anonymousTicketsInLineHelp')),
  );
  return [
    { title: t('settings.calling'), body: calling },
    { title: t('settings.missedCalls'), body: missed },
    { title: t('settings.peakRelief'), body: peak },
    { title: t('settings.checkingIn'), body: checkIn },
    { title: t('settings.namesAndPhones'), body: asks },
    { title: t('settings.duringAndAfterVisit'), body: visit },
    { title: t('settings.limits'), body: limits },
  ];
}

/** @param {Spot} root */
export const rulesSettings = (root) => [
  html`<p class="soft">${t('settings.emptyBoxKeepsValueShown')}</p>`,
  ...ruleGroups(root.at('rules')).map(({ title, body }) => panel(title, '', body)),
];
