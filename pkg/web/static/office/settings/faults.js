// Why a save was refused. Where the server's sentence names an id or a field, the page has one of its own.
import { t } from '../../lib/language.js';

/** @typedef {import('./description.js').Description} Description */
/** @typedef {import('./editor.js').Remark} Remark */
/** @typedef {{sent: Description, index: number, cause: string}} Refused index is that of the service or window at fault */

/** The server would show its id for a name. @param {Description} description @returns {Remark | null} */
export function namelessService({ services = [] }) {
  const index = services.findIndex(({ name }) => !name?.trim());
  return index < 0 ? null : { field: `services[${index}].name`, message: t('is required', '不能为空') };
}

/** The earlier service that the server's sentence ends with. @param {Refused} refused */
const rival = ({ sent: { services = [] }, index, cause }) =>
  services.slice(0, index).find(({ serviceType }) => serviceType === cause.match(/ (\S+)( 的前缀| 重叠)?$/)?.[1])?.name;

/** @type {[RegExp, (refused: Refused) => string | false | undefined][]} */
const causes = [
  [/\.prefix$/, (refused) => rival(refused) && t(`is already used by “${rival(refused)}”`, `已被“${rival(refused)}”使用`)],
  [
    /\.minParty$/,
    (refused) => rival(refused) && t(`the party sizes overlap those of “${rival(refused)}”`, `人数范围与“${rival(refused)}”重叠`),
  ],
  [/\.maxParty$/, ({ cause }) => cause.includes('minParty') && t('is below the smallest party', '不能小于最少人数')],
  [/\.windowNo$/, ({ cause }) => cause.startsWith('"') && t('is already used by another window', '已被其他窗口使用')],
  [/\.serviceTypes$/, () => t('tick at least one service', '请至少勾选一项业务')],
  [/^services$/, ({ sent }) => !sent.services?.length && t('a branch needs at least one service', '网点至少需要一项业务')],
  [/\.weights$/, () => t('only the services that a window calls by weights can have one', '只有按权重叫号的业务才能设置权重')],
  [
    /\.lastTicketMinutes$/,
    ({ cause }) =>
      /\[\d+\]/.test(cause) && t('leaves no time for tickets in one of the opening times', '会使某个营业时段没有可取号的时间'),
  ],
  [/\.maximum$/, ({ cause }) => cause.includes('minimum') && t('is below the least', '不能小于最小值')],
  [
    /\.(options|maxLength|minimum|maximum)$/,
    ({ cause }) =>
      /of type|类型的字段/.test(cause) && t('does not go with this kind of answer; empty it', '不适用于此类型，请清空'),
  ],
];

/** @param {Description} sent @param {import('../../lib/api.js').Refusal} refusal @returns {Remark} */
export function faultIn(sent, { error, field, fault: cause, message, unsettled }) {
  if (unsettled) {
    const unknown = t(
      'No answer came, so this may not be saved. Check the network and save again: nothing is stored twice.',
      '服务器没有应答，可能尚未保存。请检查网络后再次保存，不会重复保存。',
    );
    return { field: '', message: unknown };
  }
  if (error !== 'INVALID_INPUT') return { field: '', message };
  const refused = { sent, index: Number(field.match(/\d+/)?.[0]), cause };
  const own = causes.map(([pattern, word]) => pattern.test(field) && word(refused)).find(Boolean);
  return { field, message: own || cause };
}
