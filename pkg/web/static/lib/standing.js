// How a ticket stands, as its holder is told at the kiosk and on a phone.
import { lookUpIn, partyText, windowLabel } from './terms.js';

const headlineOf = lookUpIn('hall.headline');

/** @param {Ticket} ticket */
export const headline = (ticket) => headlineOf(ticket.status);

/** The board has the name in the page's language. @param {{windowId?: number, windowName?: string}} at @param {Board | null} board */
export const windowNameOf = ({ windowId, windowName }, board) =>
  board?.windows.find((window) => window.windowId === windowId)?.name ?? windowName;

/** The window that a ticket is at; '' if it is at none. @param {Ticket} ticket @param {Board | null} board */
export const whereTo = (ticket, board) =>
  ticket.status === 'CALLING' || ticket.status === 'SERVING'
    ? windowLabel(ticket.windowNo ?? '', windowNameOf(ticket, board))
    : '';

/** A service that the board no longer lists goes unnamed, since its id means nothing to a customer. @param {Board | null} board @param {string} serviceType */
export const lineName = (board, serviceType) => board?.services.find((line) => line.serviceType === serviceType)?.name ?? '';

/** @param {Board | null} board @param {{serviceType: string, partySize?: number}} ticket */
export const purposeText = (board, { serviceType, partySize }) =>
  [lineName(board, serviceType), partySize && partyText(partySize)].filter(Boolean).join(' · ');

/** What is left to say of a ticket that is neither in line nor at a window. */
export const closingWords = lookUpIn('hall.closing');
