// Package phoneenv gives the functions that subscribe their reader of phone numbers, which no other function links.
package phoneenv

import (
	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/phonenumber"
)

// Part is a function.Part.
func Part(p *hall.Parts) error {
	p.ReadPhone = phonenumber.Read
	return nil
}
