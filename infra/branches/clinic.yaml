# A clinic: one number leads from registration to a doctor and on to the pharmacy.
# A doctor can send a patient to the lab, who then comes back to the same room.
# Patients may book a time or join from home, and are called only once they have arrived.
branchId: 2002
name: Maple Clinic
timeZone: America/Vancouver
remoteJoin: customers
displayNames: masked
clerksMay: [callOutOfTurn, move]
hours:
  open: [{days: [mon, tue, wed, thu, fri], from: "08:00", to: "18:00"}]
  lastTicketMinutes: 30
rules:
  requireCheckIn: true
  callTimeoutSeconds: 300
  callsBeforeMiss: 2
  requeue: after
  requeueAfter: 1
  maxRequeues: 1
  maxDelays: 1
  askName: required
  askPhone: optional
  askRating: true
notices:
  lastMessageFor: DOCTOR
services:
  - serviceType: REGISTRATION
    name: Registration
    prefix: A
    serviceSeconds: 120
    dailyCap: 80
    then: [DOCTOR, PHARMACY]
    booking: {slotMinutes: 15, perSlot: 1}
  - serviceType: DOCTOR
    name: Doctor
    prefix: D
    serviceSeconds: 720
    transferOnly: true
    rules: {requireOutcome: true}
    outcomes:
      - {id: treated, name: Treated}
      - {id: follow-up, name: Follow-up needed}
      - {id: referred, name: Referred}
  - {serviceType: LAB, name: Lab, prefix: L, serviceSeconds: 300, transferOnly: true}
  - {serviceType: PHARMACY, name: Pharmacy, prefix: P, serviceSeconds: 180, transferOnly: true}
windows:
  - {windowId: 1, name: Front desk, serviceTypes: [REGISTRATION]}
  - {windowId: 2, name: Room A, serviceTypes: [DOCTOR]}
  - {windowId: 3, name: Room B, serviceTypes: [DOCTOR]}
  - {windowId: 4, name: Lab, serviceTypes: [LAB]}
  - {windowId: 5, name: Pharmacy, serviceTypes: [PHARMACY]}
