// What the tests of a visit at the desk share.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { plain } from './halls.js';

const service = (serviceType, name, prefix, more) => ({ serviceType, name, prefix, ...more });

export const practice = {
  ...plain,
  clerksMay: ['callOutOfTurn', 'move'],
  rules: { askName: 'required' },
  services: [
    service('FRONT', 'Reception', 'A', { then: ['DOCTOR', 'PHARMACY'], rules: { askPhone: 'optional' } }),
    service('DOCTOR', 'Doctor', 'D', {
      rules: { requireOutcome: true },
      outcomes: [
        { id: 'ok', name: 'Treated' },
        { id: 'ref', name: 'Referred' },
      ],
    }),
    service('LAB', 'Lab', 'L', { transferOnly: true }),
    service('PHARMACY', 'Pharmacy', 'P', { transferOnly: true }),
  ],
  windows: [
    { windowId: 1, serviceTypes: ['FRONT'] },
    { windowId: 2, serviceTypes: ['DOCTOR'] },
    { windowId: 3, serviceTypes: ['DOCTOR'] },
    { windowId: 4, serviceTypes: ['LAB', 'PHARMACY'] },
  ],
};

export const inDialog = (page, label) => page.getByRole('dialog').getByLabel(label, { exact: false }).first();

/** The card of a desk's list, by its heading. */
export const listOf = (page, name) =>
  page.locator('section', { has: page.getByRole('heading', { name, exact: true, level: 2 }) });

export async function assertAccessible(page) {
  const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((tags) => window.axe.run({ runOnly: tags, resultTypes: ['violations'] }), tags);
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}`)),
    [],
  );
}
