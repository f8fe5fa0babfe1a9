import assert from 'node:assert/strict';
import { test } from 'node:test';
import { merge } from '../static/office/settings/merge.js';

const [a, b, c] = ['A', 'B', 'C'].map((serviceType) => ({ serviceType }));

const cases = [
  ['different settings', {}, { rules: { x: 1 } }, { rules: { y: 2 } }, { rules: { x: 1, y: 2 } }, []],
  ['a removal and an edit elsewhere', { x: 1, y: 1 }, { y: 1 }, { x: 1, y: 2 }, { y: 2 }, []],
  ['the same change', { x: 1 }, { x: 2 }, { x: 2 }, { x: 2 }, []],
  ['one setting', { x: 1 }, { x: 2 }, { x: 3 }, { x: 2 }, ['x']],
  ['two additions', [a], [a, b], [a, c], [a, b, c], []],
  ['a removal and an addition', [a, b], [b], [a, b, c], [b, c], []],
  ['their order and my edit', [a, b], [{ ...a, x: 1 }, b], [b, a], [b, { ...a, x: 1 }], []],
  [
    'an edit of what the other removed',
    { s: [a, b] },
    { s: [a, { ...b, x: 1 }] },
    { s: [a] },
    { s: [a, { ...b, x: 1 }] },
    ['s › B'],
  ],
  ['their order and my addition', [a, b], [a, b, c], [b, a], [b, a, c], []],
  ['two orders', { s: [a, b, c] }, { s: [b, a, c] }, { s: [c, a, b] }, { s: [b, a, c] }, ['s']],
  ['two holidays', ['01-01'], ['01-01', '05-01'], ['10-01'], ['05-01', '10-01'], []],
  ['an emptied group and a new setting in it', { rules: { x: 1 } }, {}, { rules: { x: 1, y: 2 } }, { rules: { y: 2 } }, []],
  ['a channel turned off and changed', { sms: { x: 1 } }, { z: 1 }, { sms: { x: 1, y: 2 } }, { z: 1 }, ['sms']],
  ['lists without ids', { days: ['mon'] }, { days: ['tue'] }, { days: ['wed'] }, { days: ['tue'] }, ['days']],
];

for (const [name, base, mine, theirs, merged, clashing] of cases) {
  test(`merging ${name}`, () => {
    const clashes = [];
    const decide = (clash) => clashes.push(clash) && 'mine';
    assert.deepEqual(merge(base, mine, theirs, { decide }), merged);
    assert.deepEqual(
      clashes.map((clash) => clash.path.join(' › ')),
      clashing,
    );
  });
}
