// Why a sign-in failed, in people's words. What the provider or the API calls it goes to the console, for an administrator.
import { t } from '../lib/language.js';
import { roleName } from '../lib/terms.js';

const unreachable = () =>
  t(
    'The sign-in service cannot be reached just now. Start again in a minute, or use a pairing link from your manager.',
    '暂时无法连接登录服务。请稍后重新开始，或使用经理提供的配对链接。',
  );

const notSetUp = () =>
  t(
    'The sign-in service is not set up for this page. Please tell your administrator.',
    '登录服务尚未为本页面正确配置，请联系管理员。',
  );

const denied = () =>
  t(
    'The sign-in was cancelled or refused. If you did not cancel it, ask your administrator for access.',
    '登录已取消或被拒绝。如果不是您取消的，请向管理员申请权限。',
  );

/** The provider's `error`. Its description is not shown: it is for programmers, and often holds codes. @param {string} error */
export function providerReason(error) {
  if (['server_error', 'temporarily_unavailable'].includes(error)) return unreachable();
  return error === 'access_denied' || error.endsWith('_required') ? denied() : notSetUp();
}

/** @param {import('../lib/api.js').Refusal} refusal of the trade of a code for a key */
export function serverReason(refusal) {
  if (refusal.unsettled) return unreachable();
  if (refusal.status === 401) {
    return t(
      'This sign-in could not be confirmed. It may have expired, or been used already. If it happens again, tell your administrator.',
      '无法确认本次登录，可能已过期或已被使用。如果再次出现，请联系管理员。',
    );
  }
  if (refusal.status === 403) {
    return t(
      'This account has no role at this branch. Start again with another account, or ask your administrator for a role.',
      '该账号在本网点没有角色。请换一个账号重新开始，或向管理员申请角色。',
    );
  }
  return refusal.status === 429 ? refusal.message : notSetUp();
}

/** @param {string} held @param {string[]} admitted */
export function roleReason(held, admitted) {
  const wanted = admitted.map(roleName);
  return t(
    `This account’s role is ${roleName(held)}. This page needs: ${wanted.join(' or ')}.`,
    `该账号的角色是${roleName(held)}，本页面需要：${wanted.join('或')}。`,
  );
}
