// How a ticket stands, as its holder is told at the kiosk and on a phone.
import { lookUpIn, partyText, windowLabel } from './terms.js';

const headlineOf = lookUpIn({
  WAITING: ['You are in line', '正在排队'],
  CALLING: ['It’s your turn', '轮到您了'],
  SERVING: ['Being served', '正在办理'],
  FINISHED: ['All done', '办理完成'],
  MISSED: ['You missed your call', '您已过号'],
  PARKED: ['On hold', '暂时挂起'],
  CANCELLED: ['Ticket cancelled', '已取消排队'],
  EXPIRED: ['Ticket expired', '号码已失效'],
});

/** @param {Ticket} ticket */
export const headline = (ticket) => headlineOf(ticket.status);

/** The window that a ticket is at; '' if it is at none. @param {Ticket} ticket */
export const whereTo = ({ status, windowNo = '', windowName }) =>
  status === 'CALLING' || status === 'SERVING' ? windowLabel(windowNo, windowName) : '';

/** A service that the board no longer lists goes unnamed, since its id means nothing to a customer. @param {Board | null} board @param {string} serviceType */
export const lineName = (board, serviceType) => board?.services.find((line) => line.serviceType === serviceType)?.name ?? '';

/** @param {Board | null} board @param {{serviceType: string, partySize?: number}} ticket */
export const purposeText = (board, { serviceType, partySize }) =>
  [lineName(board, serviceType), partySize && partyText(partySize)].filter(Boolean).join(' · ');

/** What is left to say of a ticket that is neither in line nor at a window. */
export const closingWords = lookUpIn({
  MISSED: ['This ticket cannot rejoin. Please take a new one.', '该号码无法重新排队，请重新取号。'],
  PARKED: ['You will be called again. Please stay nearby.', '稍后会再次呼叫您，请在附近等候。'],
  FINISHED: ['Thank you for your visit.', '感谢您的光临。'],
  CANCELLED: ['This number will not be called.', '该号码不会再被呼叫。'],
  EXPIRED: ['It was left too long, and will not be called.', '该号码长时间未办理，不会再被呼叫。'],
});
