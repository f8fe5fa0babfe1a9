// The pages' own global types. Those of the API are generated, in wire.d.ts.

type View = unknown;
type Fields = Record<string, unknown>;

/** A page of any list. */
type List<T> = Omit<ListTicket, 'items'> & { items: T[] };
/** What a ticket and a line on the board both say of the wait. */
type Forecast = Pick<Ticket, 'estimate' | 'estimateReason' | 'estimateReasonText'>;
/** Who did something, as history, misses and cases all say it. */
type Actor = Pick<HistoryRecord, 'actor' | 'actorRole' | 'actorName' | 'operatorId'>;
/** Something that a ticket's holder can do. */
type HolderMay = Ticket['holderMay'][number];
