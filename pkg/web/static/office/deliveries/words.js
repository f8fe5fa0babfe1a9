// Events, channels and the causes of failures, in a manager's words.
import { eventWords } from '../../lib/events.js';
import { t } from '../../lib/language.js';
import { lookUpIn } from '../../lib/terms.js';

export const singleEventTypes = Object.keys(eventWords);

export const eventName = lookUpIn({
  ...eventWords,
  // Outside a ticket's history, these two need their subject.
  QUEUE_TAKEN: ['Ticket taken', '取号'],
  QUEUE_SERVING: ['Service started', '开始办理'],
  notice: ['Customers’ notices', '客户通知'],
  hall: ['Everything that happens in the hall', '大厅的所有事件'],
  'notice.taken': ['Notice: taken', '通知：取号成功'],
  'notice.place': ['Notice: moving up', '通知：排队进度'],
  'notice.called': ['Notice: called', '通知：叫号'],
  'notice.missed': ['Notice: missed', '通知：过号'],
  'notice.cancelled': ['Notice: cancelled by staff', '通知：被工作人员取消'],
});

/** @param {string[]} events */
export const eventsText = (events) => events.map(eventName).join(t(', ', '、'));

export const channelName = lookUpIn({
  sms: ['Text message', '短信'],
  wechat: ['WeChat', '微信'],
  webhook: ['Webhook', 'Webhook'],
});

export const outcomeName = lookUpIn({
  retrying: ['Retrying', '重试中'],
  delivered: ['Delivered later', '重试后送达'],
  stale: ['Too late; dropped', '已过时，放弃'],
  failed: ['Failed', '失败'],
});

/** The server stores a cause as an English phrase. $1 is what the pattern caught. @type {[RegExp, string, string][]} */
const causes = [
  [
    /^answered HTTP (3\d\d).*/,
    'The receiver points to another address ($1). Enter that one.',
    '接收方要求跳转（$1），请改用跳转后的地址。',
  ],
  [
    /^answered HTTP (40[13])$/,
    'The receiver refused it ($1). Check its signing secret.',
    '接收方拒绝了消息（$1），请检查签名密钥。',
  ],
  [/^answered HTTP (404)$/, 'The receiver has nothing at that address ($1).', '接收方没有该地址（$1）。'],
  [/^answered HTTP (410)$/, 'The receiver wants no more messages ($1).', '接收方要求停止发送（$1）。'],
  [/^answered HTTP (\d+)$/, 'The receiver answered with an error ($1).', '接收方返回了错误（$1）。'],
  [/^the host name is unknown$/, 'No server has the name in that address.', '找不到该地址对应的服务器。'],
  [/^no answer in time$/, 'The receiver did not answer in time.', '接收方未及时应答。'],
  [/^could not connect$/, 'The receiver could not be reached.', '无法连接接收方。'],
  [/^the connection failed.*/, 'The connection broke before an answer came.', '收到应答前连接已中断。'],
  [/^its TLS certificate.*/, 'The receiver’s security certificate is not valid.', '接收方的安全证书无效。'],
  [/^the URL is not valid$/, 'The address is not valid.', '地址无效。'],
  [
    /^the address is private.*/,
    'The address is on a private network that this server may not reach.',
    '该地址属于内网，服务器未获准访问。',
  ],
  [/^the operator has not turned.*/, 'This channel is not turned on at the server.', '服务器未开通此渠道。'],
  [
    /^the branch's (\d+) text messages.*/,
    'The branch’s $1 text messages for the day are used up.',
    '本网点当日的 $1 条短信已用完。',
  ],
  [
    /^the customer's (\d+) text messages.*/,
    'This customer’s $1 text messages for the day are used up.',
    '该客户当日的 $1 条短信已用完。',
  ],
  [/^the day's text messages could not.*/, 'The day’s text messages could not be counted.', '无法统计当日的短信条数。'],
  [/^it waited a day.*/, 'It waited a day behind the receiver’s other messages.', '接收方处理过慢，消息排队超过一天。'],
  [/^its attempts kept.*/, 'The server was interrupted each time it tried.', '服务器每次发送时都被中断。'],
  [/^WeChat error (43101).*/, 'The customer has not agreed to more WeChat messages ($1).', '客户未授权或授权次数已用完（$1）。'],
  [/^WeChat error (\d+): (.*)/, 'WeChat refused it: $2 ($1).', '微信拒绝了消息（错误码 $1）。'],
  [/^SNS error (.*)/, 'The text message provider refused it ($1).', '短信服务商拒绝了消息（$1）。'],
];

/** One that is not known here is shown as the server gave it. @param {string} cause */
export function causeText(cause) {
  const known = causes.find(([pattern]) => pattern.test(cause));
  return known ? cause.replace(known[0], t(known[1], known[2])) : cause;
}
