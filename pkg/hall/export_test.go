package hall

import "github.com/usher/usher/pkg/hall/internal/channel"

// Add stands for a channel's line in Hall.channels.
func (c *Channels) Add(more channel.Channel) { c.more = append(c.more, more) }

// ChannelList is all the hall's channels.
func (h *Hall) ChannelList() channel.List { return h.channels() }

// Kinds are all the kinds of task.
var Kinds = kinds
