/**
 * A few words for each event. The type check fails until one that the server adds has its own.
 * @type {Record<EventType, [string, string]>}
 */
export const eventWords = {
  QUEUE_TAKEN: ['Taken', '取号'],
  QUEUE_CALL: ['Called', '叫号'],
  QUEUE_RECALL: ['Called again', '重呼'],
  QUEUE_SERVING: ['Started', '开始办理'],
  QUEUE_FINISHED: ['Finished', '办理完成'],
  QUEUE_MISSED: ['Missed', '过号'],
  QUEUE_TIMEOUT_MISSED: ['Timed out', '超时过号'],
  QUEUE_REQUEUE: ['Requeued', '重新排队'],
  QUEUE_CANCELLED: ['Cancelled', '取消'],
  QUEUE_TRANSFERRED: ['Transferred', '转移'],
  QUEUE_MOVED: ['Moved', '调整顺序'],
  QUEUE_PARKED: ['Parked', '挂起'],
  QUEUE_EXPIRED: ['Expired', '失效'],
  QUEUE_CHECKED_IN: ['Checked in', '签到'],
  QUEUE_RELEASED: ['Released', '释放'],
  WINDOW_CHANGED: ['A window changed', '窗口状态变化'],
  BRANCH_CHANGED: ['The settings changed', '网点设置变化'],
};
