package main

import (
	"context"
	"os"
	"time"

	"github.com/usher/usher/pkg/doctor"
)

type doctorCommand struct {
	remoteFlags
	Branch   int64         `default:"999999999" help:"The id of the doctor's own branch."`
	Patience time.Duration `default:"20s" help:"How long each check may take."`
}

func (c *doctorCommand) Help() string {
	return "It needs an admin key. It makes a branch named \"usher doctor\", which stays, and takes one ticket through it: " +
		"take, watch, call, push, timeout and cancel. It also loads a whole page, and asks whether Redis is used and the sweep runs. No other branch is touched."
}

func (c *doctorCommand) Run(ctx context.Context) error {
	if _, err := c.client(); err != nil {
		return err
	}
	visit := doctor.Visit{URL: c.URL, AdminKey: c.Key, BranchID: c.Branch, Patience: c.Patience}
	return visit.Run(ctx, os.Stdout)
}
