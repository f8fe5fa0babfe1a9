// Events, channels and the causes of failures, in a manager's words.
import { eventTypes } from '../../lib/defaults.js';
import { stepName } from '../../lib/history.js';
import { t } from '../../lib/language.js';
import { lookUpIn } from '../../lib/terms.js';

export const singleEventTypes = eventTypes;

/** @param {string} event */
export const isOfBookings = (event) => event.startsWith('BOOKING_') || event === 'QUEUE_DUE';

/** Outside a ticket's history, some events need more words. */
export const eventName = lookUpIn('webhooks.event', stepName);

/** All that a webhook is sent. @param {Webhook} hook */
export const sentText = ({ events, includeIds }) =>
  [...events.map(eventName), ...(includeIds ? [t('webhooks.withPersonalIds')] : [])].join(t('staff.comma'));

export const channelName = lookUpIn('webhooks.channel');

export const outcomeName = lookUpIn('webhooks.outcome');

/** A cause is stored, and logged, as an English phrase. @type {[RegExp, import('../../lib/catalogue.js').TextId][]} */
const causes = [
  [/^answered HTTP (?<code>3\d\d)/, 'webhooks.cause.redirected'],
  [/^answered HTTP (?<code>40[13])$/, 'webhooks.cause.signatureRefused'],
  [/^answered HTTP (?<code>404)$/, 'webhooks.cause.notFound'],
  [/^answered HTTP (?<code>410)$/, 'webhooks.cause.gone'],
  [/^answered HTTP (?<code>\d+)$/, 'webhooks.cause.error'],
  [/^the host name is unknown$/, 'webhooks.cause.unknownHost'],
  [/^no answer in time$/, 'webhooks.cause.timeout'],
  [/^could not connect$/, 'webhooks.cause.unreachable'],
  [/^the connection failed/, 'webhooks.cause.broken'],
  [/^its TLS certificate/, 'webhooks.cause.badCertificate'],
  [/^the URL is not valid$/, 'webhooks.cause.badUrl'],
  [/^the address is private/, 'webhooks.cause.privateAddress'],
  [/^the operator has not turned/, 'webhooks.cause.channelOff'],
  [/^the branch's (?<count>\d+) text messages/, 'webhooks.cause.branchCap'],
  [/^the customer's (?<count>\d+) text messages/, 'webhooks.cause.customerCap'],
  [/^the day's text messages could not/, 'webhooks.cause.uncounted'],
  [/^it waited a day/, 'webhooks.cause.held'],
  [/^its attempts kept/, 'webhooks.cause.cutShort'],
  [/^WeChat error (?<code>43101)/, 'webhooks.cause.noConsent'],
  [/^WeChat error (?<code>\d+): (?<why>.*)/, 'webhooks.cause.weChatRefused'],
  [/^SNS error (?<code>.*)/, 'webhooks.cause.smsRefused'],
];

/** One that is not known here is shown as the server gave it. @param {string} cause */
export function causeText(cause) {
  const known = causes.find(([pattern]) => pattern.test(cause));
  return known ? t(known[1], cause.match(known[0])?.groups) : cause;
}
