package queue

// Display is the role of a paired display's key. It sees only what is public, and its socket needs no room under the cap.
const Display Role = "display"
