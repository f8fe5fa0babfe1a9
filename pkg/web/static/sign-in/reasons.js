// Why a sign-in failed, in people's words. What the provider or the API calls it goes to the console, for an administrator.
import { t } from '../lib/language.js';
import { roleName } from '../lib/terms.js';

const unreachable = () => t('signIn.signInServiceCannotReached');

const notSetUp = () => t('signIn.signInServiceNotSet');

const denied = () => t('signIn.signInCancelledOrRefused');

/** The provider's `error`. Its description is not shown: it is for programmers, and often holds codes. @param {string} error */
export function providerReason(error) {
  if (['server_error', 'temporarily_unavailable'].includes(error)) return unreachable();
  return error === 'access_denied' || error.endsWith('_required') ? denied() : notSetUp();
}

/** @param {import('../lib/api.js').Refusal} refusal of the trade of a code for a key */
export function serverReason(refusal) {
  if (refusal.unsettled) return unreachable();
  if (refusal.status === 401) {
    return t('signIn.signInCouldNotConfirmed');
  }
  if (refusal.status === 403) {
    return t('signIn.accountNoRoleAtBranch');
  }
  return refusal.status === 429 ? refusal.message : notSetUp();
}

/** @param {string} held @param {string[]} admitted */
export function roleReason(held, admitted) {
  const wanted = admitted.map(roleName);
  return t('signIn.thisAccountsRoleIs', { role: roleName(held), wanted: wanted.join(t('gate.or')) });
}
