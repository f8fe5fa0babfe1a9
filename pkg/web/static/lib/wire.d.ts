// The API's answers, as far as the pages read them. /openapi.json has them in full.

type View = unknown;
type Fields = Record<string, unknown>;
type TicketStatus = 'WAITING' | 'CALLING' | 'SERVING' | 'FINISHED' | 'MISSED' | 'PARKED' | 'CANCELLED' | 'EXPIRED';

interface List<T> {
  items: T[];
  cursor: string | null;
}

interface Service {
  serviceType: string;
  name?: string;
  prefix: string;
  priority?: number;
  minParty?: number;
  maxParty?: number;
  rules?: Fields;
  checklist?: Checklist;
  form?: { fields: FormField[] };
}

interface Branch {
  branchId: number;
  name: string;
  timeZone: string;
  dayStartsAt?: string;
  locale?: string;
  languages?: string[];
  remoteJoin?: 'off' | 'customers' | 'open';
  clerksMay?: string[];
  targetWaitSeconds?: number;
  rules?: Fields;
  services: Service[];
  revision: number;
  wsUrl: string;
  joinUrl?: string;
  notices?: { sms?: { countryCodes: string[] } };
}

interface BranchName {
  branchId: number;
  name: string;
}

interface Forecast {
  estimate: { minMinutes: number; maxMinutes: number } | null;
}

interface BoardService extends Forecast {
  serviceType: string;
  name: string;
  waitingCount: number;
  next: string[];
  taking: boolean;
  refusal?: string;
  pauseReason?: string;
  resumesAt?: string;
}

interface HeldTicket {
  ticketId: number;
  ticketNo: string;
  serviceType: string;
  status: TicketStatus;
  timeoutTime?: string;
  onTheWay?: boolean;
}

interface BoardWindow {
  windowId: number;
  windowNo: string;
  name?: string;
  status: 'IDLE' | 'CALLING' | 'SERVING' | 'CLOSED';
  tickets?: HeldTicket[];
  serviceTypes: string[];
  slots: number;
  shift?: number;
}

interface StaffedWindow {
  windowId: number;
  clerk?: Actor & { sinceTime: string; inTheWay: boolean };
  tickets: { ticketId: number; callTime: string; startTime?: string }[];
}

interface Call {
  callId: string;
  announceCount: number;
  ticketNo: string;
  serviceType: string;
  windowId: number;
  windowNo: string;
  windowName?: string;
  callTime: string;
}

interface Board {
  branchId: number;
  seq: number;
  time: string;
  day: string;
  revision: number;
  announcement?: string;
  services: BoardService[];
  windows: BoardWindow[];
  recentCalls: Call[];
  recentMissed: { ticketNo: string; serviceType: string }[];
}

interface Frame {
  type: string;
  seq: number;
  board?: Board;
  data?: unknown;
}

interface Actor {
  actor: string;
  actorRole: string;
  actorName?: string;
  operatorId?: string;
}

interface Ticket extends HeldTicket, Forecast {
  branchId: number;
  priority: number;
  missedCount: number;
  takeTime: string;
  waitingCount: number;
  version: number;
  live: boolean;
  checkedIn: boolean;
  holderMay: string[];
  rules: {
    callTimeoutSeconds: number;
    requeue: string;
    requeueAfter: number;
    requireCheckIn?: boolean;
    checkInOnSite?: boolean;
    checkInSeats?: boolean;
  };
  partySize?: number;
  userId?: string;
  remark?: string;
  ticketToken?: string;
  ahead?: number;
  callableAhead?: number;
  windowId?: number;
  windowNo?: string;
  windowName?: string;
  callTime?: string;
  startTime?: string;
  announceCount?: number;
  subscriptions?: { channel: string }[];
  miss?: Actor & { reason: 'timeout' | 'staff'; time: string; requeuesLeft: number; heldUntil?: string };
}

interface HistoryRecord extends Actor {
  type: string;
  time: string;
  status: TicketStatus;
  windowNo?: string;
  reason?: string;
}

interface Key {
  keyId: string;
  key?: string;
  role: string;
  name: string;
  branchId?: number;
  userId?: string;
  createTime?: string;
  expireTime?: string;
}

interface Checklist {
  version: number;
  items: { id: string; text: string; hint?: string }[];
}

interface FormField {
  id: string;
  label: string;
  type?: string;
  required?: boolean;
  hint?: string;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  options?: string[];
}

interface Draft {
  values: Fields;
  answers: { label: string; value: unknown }[];
}

interface Case {
  status: 'open' | 'closed';
  progress: string;
  version: number;
  entries: (Actor & { time: string; note?: string; progress?: string; branchName?: string })[];
}

interface Papers {
  checklist: Checklist | null;
  confirmed: boolean;
  draft: Draft | null;
  case: Case | null;
}
