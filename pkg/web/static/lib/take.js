// Taking a ticket, and reading it again.
import { Api } from './api.js';

/**
 * Whoever stands for one person's wish keeps its idempotencyKey, so that asking again gives the same ticket.
 * @param {Api} api @param {Fields} body @param {string} [idempotencyKey] @returns {Promise<Ticket>}
 */
export const takeTicket = (api, body, idempotencyKey) => api.call('POST', '/tickets/take', { body, idempotencyKey });

/** A repeated request gets its first answer again, however old. This is the ticket as it stands. @param {Held} held @returns {Promise<Ticket>} */
export const ticketNow = ({ ticketId, token }) => new Api(token).poll(`/tickets/${ticketId}`);

/** @typedef {{ticketId: number, token: string}} Held what opens a ticket */
