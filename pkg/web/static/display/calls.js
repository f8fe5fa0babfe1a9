// Finds the calls to announce by comparing boards, so a lost frame loses no call and a repeated one repeats none.

/** Twice as long as a call stays on the board. */
const FORGET_MS = 10 * 60_000;

/** Whether its holder is still wanted at that window. A ticket that is called anew has a new call. @param {Board} board @param {Call} call */
export function stillOpen(board, call) {
  const held = board.windows.find((window) => window.windowId === call.windowId)?.tickets;
  const latest = board.recentCalls.find((other) => other.ticketNo === call.ticketNo) ?? call;
  return latest.callId === call.callId && held?.find((ticket) => ticket.ticketNo === call.ticketNo)?.status === 'CALLING';
}

export class CallWatch {
  /** @type {Map<string, {count: number, seenMs: number}> | null} null until the first board, whose calls are all old */
  heard = null;

  /** @param {Board} board @returns {Call[]} oldest first */
  newCalls(board) {
    const boardMs = Date.parse(board.time);
    const first = !this.heard;
    const heard = this.heard ?? new Map();
    this.heard = heard;
    const fresh = board.recentCalls.filter((call) => call.announceCount > (heard.get(call.callId)?.count ?? 0));
    for (const { callId, announceCount } of board.recentCalls) {
      heard.set(callId, { count: Math.max(announceCount, heard.get(callId)?.count ?? 0), seenMs: boardMs });
    }
    for (const [callId, { seenMs }] of heard) if (boardMs - seenMs > FORGET_MS) heard.delete(callId);
    if (first) return [];
    return fresh.filter((call) => stillOpen(board, call)).reverse();
  }
}
