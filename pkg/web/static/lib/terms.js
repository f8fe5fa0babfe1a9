// The hall's words, as every screen says them.
import { t } from './language.js';
import { html } from './screen.js';
import { clockOf, dayAndClockOf, dayOf } from './time.js';

/** @typedef {Record<string, [string, string]>} Glossary */

/** A word that the glossary lacks is shown as the server gave it. @param {Glossary} glossary @returns {(word: string) => string} */
export const lookUpIn = (glossary) => (word) => (glossary[word] ? t(...glossary[word]) : word);

/** @type {Record<TicketStatus | WindowStatus, [string, string]>} */
const statusWords = {
  WAITING: ['Waiting', '等候中'],
  CALLING: ['Calling', '呼叫中'],
  SERVING: ['Serving', '办理中'],
  FINISHED: ['Finished', '已完成'],
  MISSED: ['Missed', '已过号'],
  PARKED: ['Parked', '已挂起'],
  CANCELLED: ['Cancelled', '已取消'],
  EXPIRED: ['Expired', '已失效'],
  IDLE: ['Free', '空闲'],
  CLOSED: ['Closed', '暂停服务'],
};

export const statusName = lookUpIn(statusWords);

export const roleName = lookUpIn({
  admin: ['Administrator', '系统管理员'],
  app: ['App', '应用后端'],
  manager: ['Manager', '网点经理'],
  clerk: ['Clerk', '柜员'],
  kiosk: ['Kiosk', '取号机'],
  display: ['Display', '叫号屏'],
  customer: ['Customer', '客户'],
  holder: ['Customer', '客户'],
  anonymous: ['Customer', '客户'],
  timer: ['Timer', '系统计时'],
});

/** @param {string} status */
export const statusTag = (status) => html`<span class="tag ${status.toLowerCase()}">${statusName(status)}</span>`;

/** @param {Actor} actor */
export const actorName = (actor) => actor.operatorId || actor.actorName || roleName(actor.actorRole);

/** @param {string} windowNo */
export const windowName = (windowNo) => t(`Window ${windowNo}`, `${windowNo} 号窗口`);

/** A window that is named "Window 3" has no name worth showing or saying beside its number. @param {string} windowNo @param {string | undefined} name */
export const ownName = (windowNo, name = '') => (name.replace(/window|号?窗口|\s/gi, '') === windowNo ? '' : name);

/** A window with the name that the branch gave it. @param {string} windowNo @param {string | undefined} name */
export const windowLabel = (windowNo, name) => [windowName(windowNo), ownName(windowNo, name)].filter(Boolean).join(' · ');

/** @param {number} count */
export const waitingText = (count) => (count ? t(`${count} waiting`, `${count} 人等候`) : t('Nobody waiting', '无人等候'));

/** @param {number} size */
export const partyText = (size) => t(`Party of ${size}`, `${size} 位`);

/** @param {Forecast} forecast */
export function estimateText({ estimate }) {
  if (!estimate) return t('No window open', '暂无窗口开放');
  const { minMinutes: min, maxMinutes: max } = estimate;
  if (min === 0) return t(`Under ${Math.max(max, 1)} min`, `${Math.max(max, 1)} 分钟内`);
  return t(`${min}–${max} min`, `${min}–${max} 分钟`);
}

const refusalName = lookUpIn({
  LINE_PAUSED: ['Paused', '暂停取号'],
  OUTSIDE_HOURS: ['Closed', '非取号时间'],
  SERVICE_RETIRED: ['No longer offered', '已停办'],
  DAILY_CAP_REACHED: ['No tickets left today', '今日号已取完'],
});

/** Why a line takes no tickets, and until when. @param {BoardService} line @param {Board} board */
export function notTakingText(line, board) {
  const { resumesAt } = line;
  const when = resumesAt && (dayOf(resumesAt) === dayOf(board.time) ? clockOf : dayAndClockOf)(resumesAt);
  return [refusalName(line.refusal ?? ''), line.pauseReason, when && t(`opens ${when}`, `${when} 恢复`)]
    .filter(Boolean)
    .join(' · ');
}

/** What the wait is, or why there is none to tell. @param {BoardService} line @param {Board} board */
export const lineOutlook = (line, board) => (line.taking ? estimateText(line) : notTakingText(line, board));

/** @param {BoardService} line @param {Board} board */
export const lineSummary = (line, board) => `${waitingText(line.waitingCount)} · ${lineOutlook(line, board)}`;

export const weekdays = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

export const weekdayName = lookUpIn({
  mon: ['Mon', '周一'],
  tue: ['Tue', '周二'],
  wed: ['Wed', '周三'],
  thu: ['Thu', '周四'],
  fri: ['Fri', '周五'],
  sat: ['Sat', '周六'],
  sun: ['Sun', '周日'],
});
