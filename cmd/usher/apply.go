package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/usher/usher/pkg/branchfile"
	"github.com/usher/usher/pkg/client"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
	"github.com/usher/usher/pkg/words"
)

type applyCommand struct {
	File   string `arg:"" help:"One branch, or defaults and branches; - for standard input."`
	Branch int64  `placeholder:"ID" help:"The id for a single branch whose file gives none."`
	DryRun bool   `help:"Show what would change, and change nothing."`
	remoteFlags
}

// Run checks the whole file before it sends any of it.
func (c *applyCommand) Run(ctx context.Context) error {
	branches, err := c.read()
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	remote, err := c.clientIn(warningLanguage())
	if err != nil {
		return err
	}
	for i, branch := range branches {
		if err := c.apply(ctx, remote, branch); err != nil {
			if i > 0 && !c.DryRun {
				return fmt.Errorf("branch %d: %w; the %d before it are in place, and applying the file again is safe", branch.BranchID, err, i)
			}
			return fmt.Errorf("branch %d: %w", branch.BranchID, err)
		}
	}
	if c.DryRun {
		fmt.Println("Nothing was changed (--dry-run).")
	}
	return nil
}

func (c *applyCommand) read() ([]branchfile.Branch, error) {
	file := os.Stdin
	if c.File != "-" {
		var err error
		if file, err = os.Open(c.File); err != nil {
			return nil, errors.Unwrap(err)
		}
		defer func() { _ = file.Close() }()
	}
	text, err := io.ReadAll(io.LimitReader(file, branchfile.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return branchfile.Load(text, c.Branch)
}

func (c *applyCommand) apply(ctx context.Context, remote *client.Client, branch branchfile.Branch) error {
	path := fmt.Sprintf("/branches/%d", branch.BranchID)
	var now wire.Branch
	err := remote.Do(ctx, http.MethodGet, path, nil, &now)
	isNew := client.ErrorName(err) == "BRANCH_NOT_FOUND"
	if err != nil && !isNew {
		return err
	}
	warnings := branch.Description.Warnings(time.Now().UnixMilli())
	changes := branchfile.Changes(now.Description, branch.Description)
	outcome := "changed"
	switch {
	case len(changes) == 0:
		fmt.Printf("Branch %d %s: unchanged\n", branch.BranchID, quoted(branch.Name))
		c.warn(branch, warnings)
		return nil
	case isNew:
		outcome = "created"
	}
	if c.DryRun {
		outcome = "would be " + outcome
	} else if warnings, err = put(ctx, remote, path, wire.PutBranch{Branch: branch.Branch, IfRevision: &now.Revision}); err != nil {
		return err
	}
	fmt.Printf("Branch %d %s: %s\n", branch.BranchID, quoted(branch.Name), outcome)
	if c.DryRun || !isNew {
		for _, change := range changes {
			fmt.Println("  " + change)
		}
	}
	c.warn(branch, warnings)
	return nil
}

// quoted leaves joiners and special spaces as they are, which %q would spell out.
func quoted(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name)
	}
	return `"` + name + `"`
}

// put gives the hall's own warnings, which also tell of the day that is under way there.
func put(ctx context.Context, remote *client.Client, path string, branch wire.PutBranch) (warnings []refusal.Warning, err error) {
	var stored wire.Branch
	err = remote.Do(ctx, http.MethodPut, path, branch, &stored)
	for _, warning := range stored.Warnings {
		// The hall has worded it in the language asked for.
		warnings = append(warnings, refusal.Warning{Field: warning.Field, Text: words.Text{Plain: warning.Message}})
	}
	return warnings, err
}

// warn writes to standard error, so that what scripts read stays the same.
func (c *applyCommand) warn(branch branchfile.Branch, ofSettings []refusal.Warning) {
	for _, warning := range branch.Warnings(ofSettings) {
		line := words.Say("setup.warningLine", "file", c.File, "line", warning.Line, "branchId", branch.BranchID, "field", warning.Field, "why", warning.Text)
		fmt.Fprintln(os.Stderr, line.In(words.Match(warningLanguage())))
	}
}

// warningLanguage is the terminal's.
func warningLanguage() string {
	return notice.Language(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
}
