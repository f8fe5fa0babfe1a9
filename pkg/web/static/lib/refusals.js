// Refusals in people's words. The server's own messages are for programmers: they name ids, fields and RFC 3339 times.
import { t } from './language.js';
import { statusName } from './terms.js';
import { whenText } from './time.js';

/** @typedef {{error?: string, message: string, field?: string, details?: Fields}} Refused the envelope of a refusal */

/** @param {string} why @param {Fields} details */
function notTaking(why, { reason, resumesAt }) {
  const when = resumesAt && whenText(String(resumesAt));
  return [why, reason && `(${reason})`, when && t(`Numbers are given again from ${when}.`, `${when} 起恢复取号。`)]
    .filter(Boolean)
    .join(' ');
}

/** @param {Fields} details */
function capReached(details) {
  if (details.limit === 'address')
    return t('Today’s last numbers are kept for the kiosk in the hall.', '今日余号仅限在大厅取号机领取。');
  if (details.limit === 'customer')
    return t('You have had all your numbers for today. Please ask our staff.', '您今日的取号次数已用完，请咨询工作人员。');
  return notTaking(t('There are no numbers left today.', '今日号已取完。'), details);
}

/** @param {Fields} details */
function wrongState({ status }) {
  const state = statusName(String(status));
  return t(`Nothing was changed, because this ticket now stands as “${state}”.`, `该号当前状态为“${state}”，未作更改。`);
}

const serviceGone = () => t('This service is no longer offered.', '该业务已停办。');

/** @type {Record<string, (details: Fields) => string>} */
const sentences = {
  UNAUTHORIZED: () => t('This key is unknown, expired or revoked.', '该密钥无效、已过期或已被吊销。'),
  FORBIDDEN: () => t('That is not allowed from here.', '此处无权进行该操作。'),
  RATE_LIMITED: () =>
    t('Too many requests just now. Please wait a minute, or ask our staff.', '请求过于频繁，请稍候再试或联系工作人员。'),
  BODY_TOO_LARGE: () => t('That is too much to send at once. Please shorten it.', '内容过多，请精简后重试。'),
  BRANCH_NOT_FOUND: () => t('This branch does not exist.', '该网点不存在。'),
  SERVICE_NOT_FOUND: serviceGone,
  SERVICE_RETIRED: serviceGone,
  WINDOW_NOT_FOUND: () => t('This window has been removed.', '该窗口已被移除。'),
  TICKET_NOT_FOUND: () => t('This ticket is not known here.', '找不到该号码。'),
  KEY_NOT_FOUND: () => t('This key has been revoked already.', '该密钥已被吊销。'),
  WEBHOOK_NOT_FOUND: () => t('This webhook has been removed.', '该 Webhook 已被移除。'),
  WEBHOOK_CHANGED: () => t('Someone else has just changed this webhook.', '其他人刚刚修改了该 Webhook。'),
  DRAFT_NOT_FOUND: () => t('This draft is gone.', '该草稿已不存在。'),
  ON_SITE_CODE_REQUIRED: () => t('Enter the code shown at the kiosk.', '请输入取号机上显示的现场码。'),
  ON_SITE_CODE_WRONG: () => t('This is not the code shown at the kiosk now.', '现场码不正确或已过期。'),
  LINE_PAUSED: (details) => notTaking(t('This line is paused.', '该队列已暂停取号。'), details),
  OUTSIDE_HOURS: (details) => notTaking(t('This line is closed at this hour.', '当前不在取号时间。'), details),
  DAILY_CAP_REACHED: capReached,
  ALREADY_QUEUED: ({ ticketNo }) =>
    t(`This customer already holds ${ticketNo} in that line.`, `该客户已在此队列持有 ${ticketNo}。`),
  CHECKLIST_CHANGED: () => t('The checklist has just changed. Please confirm it again.', '所需材料清单刚刚更新，请重新确认。'),
  CHECKLIST_INCOMPLETE: () => t('Please confirm every item of the checklist.', '请确认清单上的每一项材料。'),
  FORM_INCOMPLETE: () => t('Please answer every required question.', '请填写所有必填项。'),
  QUEUE_EMPTY: () => t('There is nobody to call', '暂无可呼叫的号码'),
  WINDOW_BUSY: ({ ticketNo }) => t(`${ticketNo} is still at this window.`, `${ticketNo} 仍在本窗口。`),
  WINDOW_CLOSED: () => t('This window is closed, or turned off in the settings.', '本窗口已暂停，或已在设置中停用。'),
  WINDOW_IDLE: () => t('Nobody is at this window now.', '本窗口当前没有客户。'),
  WINDOW_IN_USE: ({ clerk }) => t(`${clerk} is working this window.`, `${clerk} 正在使用该窗口。`),
  SERVICE_NOT_AT_WINDOW: () => t('This window does not serve that line.', '本窗口不办理该业务。'),
  TICKET_CHANGED: () => t('Nothing was changed: that ticket has left this window.', '该号已不在本窗口，未作更改。'),
  NOT_CHECKED_IN: () => t('This ticket has not checked in yet.', '该号尚未签到。'),
  INVALID_STATE: wrongState,
  REQUEUE_NOT_ALLOWED: () => t('This ticket cannot rejoin. Please take a new one.', '该号码无法重新排队，请重新取号。'),
  DIFFERENT_LINE: () => t('One of the two tickets has moved to another line.', '其中一个号已转至其他队列。'),
  BRANCH_CHANGED: () => t('Someone else has just changed the settings.', '其他人刚刚修改了设置。'),
  CASE_CHANGED: () =>
    t(
      'Someone else has just written to this case. Read their note, then save yours again.',
      '其他人刚刚更新了该记录。请先查看，再重新保存您的备注。',
    ),
  NO_CUSTOMER: () => t('This ticket belongs to no known customer, so it has no case.', '该号未关联客户，没有办理记录。'),
  NO_FORM: () => t('This service no longer has a form.', '该业务已不再需要填写表单。'),
  CHANNEL_OFF: () => t('This branch does not offer that.', '本网点未开通此功能。'),
  DRAFT_CHANGED: () => t('This draft has just been changed elsewhere.', '该草稿刚刚在别处被修改。'),
};

/** What the server said is wrong, without the path of the field. @param {Refused} refused */
export const causeOf = ({ message, field }) => (field ? message.replace(field, '').replace(/^[:：]\s*/, '') : message);

/** @param {Refused} refused */
export function refusalText(refused) {
  const sentence = sentences[refused.error ?? '']?.(refused.details ?? {}) ?? causeOf(refused);
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}
