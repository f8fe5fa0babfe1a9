import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CallWatch } from '../static/display/calls.js';

const at = (minute) => new Date(minute * 60_000).toISOString();
const call = (callId, minute, announceCount = 1) => ({
  callId,
  ticketNo: callId,
  windowId: 1,
  announceCount,
  callTime: at(minute),
});
const board = (minute, recentCalls, calling = []) => ({
  time: at(minute),
  recentCalls,
  windows: [{ windowId: 1, tickets: calling.map((ticketNo) => ({ ticketNo, status: 'CALLING' })) }],
});

function announced(...boards) {
  const watch = new CallWatch();
  return boards.flatMap((board) => watch.newCalls(board)).map((call) => call.callId);
}

test('an older board between two newer ones repeats no call', () => {
  assert.deepEqual(
    announced(board(0, []), ...[[call('A', 0, 2)], [], [call('A', 0)], [call('A', 0, 2)]].map((calls) => board(0, calls, ['A']))),
    ['A'],
  );
});

test('after an outage, only the calls that are still open are announced, oldest first', () => {
  assert.deepEqual(announced(board(0, []), board(4, [call('C', 3), call('B', 2), call('A', 1)], ['B', 'C'])), ['B', 'C']);
});

test('a call that has ended is not announced, nor the earlier call of a ticket that is called anew', () => {
  const again = { ...call('B2', 0), ticketNo: 'B' };
  assert.deepEqual(announced(board(0, []), board(0, [again, call('B', 0), call('A', 0)], ['B'])), ['B2']);
});

test('a month of calls leaves only the last minutes in memory', () => {
  const watch = new CallWatch();
  for (let minute = 0; minute < 30 * 24 * 60; minute++) watch.newCalls(board(minute, [call(`A${minute}`, minute)]));
  assert.equal(watch.heard.size, 11);
});
