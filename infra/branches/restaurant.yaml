# A restaurant: three table sizes, a host's stand that calls several parties at once,
# three minutes to answer, and one more chance. The evening is one day, past midnight too.
branchId: 2004
name: Lantern House
timeZone: America/New_York
remoteJoin: open
dayStartsAt: "05:00"
hours:
  open:
    - {from: "11:30", to: "14:30"}
    - {from: "17:00", to: "01:00"}
  lastTicketMinutes: 45
rules:
  callTimeoutSeconds: 180
  requeue: after
  requeueAfter: 3
  maxRequeues: 1
  checkInSeats: true
  maxDelays: 1
  askName: optional
  askPhone: optional
  expireAfterSeconds: 14400
services:
  - {serviceType: SMALL, name: Table for 1-2, prefix: S, minParty: 1, maxParty: 2}
  - {serviceType: MEDIUM, name: Table for 3-4, prefix: M, minParty: 3, maxParty: 4}
  - {serviceType: LARGE, name: Table for 5-10, prefix: L, minParty: 5, maxParty: 10}
windows:
  - {windowId: 1, name: Host's stand, serviceTypes: [SMALL, MEDIUM, LARGE], slots: 5}
