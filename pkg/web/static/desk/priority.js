import { defaults } from '../lib/defaults.js';
import { t } from '../lib/language.js';

/** What a level of priority is worth in a line. @param {Branch} branch @param {Service | undefined} service */
export function priorityHelp(branch, service) {
  const seconds = Number(
    service?.rules?.priorityStepSeconds ?? branch.rules?.priorityStepSeconds ?? defaults.QueueRuleSettings.priorityStepSeconds,
  );
  const minutes = Number((seconds / 60).toFixed(1));
  return t('desk.eachLevelCountsAsHaving', { minutes });
}
