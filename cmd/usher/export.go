package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/client"
)

var exportPaths = map[string]string{
	"report": "/reports", "calls": "/calls", "ratings": "/ratings", "staffing": "/reports/staffing", "bookings": "/reports/bookings",
}

type exportCommand struct {
	What    string   `arg:"" optional:"" enum:"report,calls,ratings,staffing,bookings" default:"report" help:"report (the default), calls, ratings, staffing or bookings."`
	Branch  int64    `placeholder:"ID" help:"The branch. Default: the key's own, or for an admin's report all."`
	From    string   `placeholder:"DAY" help:"The first day, as 2026-01-31. Default: the last, or for staffing 27 days before it."`
	To      string   `placeholder:"DAY" help:"The last day. Default: today."`
	GroupBy []string `placeholder:"KEY" help:"For a report: any of branch, day, hour, service, window, operator, outcome and source. For bookings: day and service."`
	Count   string   `placeholder:"WHAT" help:"For a report: tickets (the default) or stages."`
	Service string   `placeholder:"TYPE" help:"Not for calls: only this service."`
	Out     string   `short:"o" default:"-" placeholder:"FILE" help:"The file to write. Default: standard output."`
	remoteFlags
}

func (c *exportCommand) Validate() error {
	switch {
	case len(c.GroupBy) > 0 && c.What != "report" && c.What != "bookings":
		return errors.New("--group-by is only for a report, or for bookings")
	case c.Count != "" && c.What != "report":
		return errors.New("--count is only for a report")
	case c.Service != "" && c.What == "calls":
		return errors.New("--service is not for calls")
	}
	return nil
}

func (c *exportCommand) Run(ctx context.Context) error {
	hall, err := c.client()
	if err != nil {
		return err
	}
	if c.Branch == 0 && c.What != "report" {
		key, err := hall.OwnKey(ctx)
		if err != nil {
			return err
		}
		if c.Branch = key.BranchID; c.Branch == 0 {
			return fmt.Errorf("--branch is needed for %s", c.What)
		}
	}
	return saveAs(c.Out, func(w io.Writer) error { return c.join(ctx, w, os.Stderr) })
}

// join writes every page, and the header line of the first alone.
func (c *exportCommand) join(ctx context.Context, w, progress io.Writer) error {
	pages := &cursorReader{}
	hall, err := client.NewWith(c.URL, c.Key, client.Options{HTTPClient: &http.Client{Transport: pages, CheckRedirect: stayPut}})
	if err != nil {
		return err
	}
	query := url.Values{"format": {"csv"}}
	for name, value := range map[string]string{"from": c.From, "to": c.To, "groupBy": strings.Join(c.GroupBy, ","), "serviceType": c.Service, "count": c.Count} {
		if value != "" {
			query.Set(name, value)
		}
	}
	if c.Branch != 0 {
		query.Set("branchId", strconv.FormatInt(c.Branch, 10))
	}
	for n, rows := 1, 0; ; n++ {
		var page bytes.Buffer
		if err := hall.Do(ctx, http.MethodGet, exportPaths[c.What]+"?"+query.Encode(), nil, &page); err != nil {
			return err
		}
		text := page.Bytes()
		lines, err := csv.NewReader(&page).ReadAll()
		if err != nil || !pages.isCSV || len(lines) == 0 {
			return fmt.Errorf("%s did not answer with CSV; check the address", hall.Address())
		}
		if n > 1 {
			_, text, _ = bytes.Cut(text, []byte("\n"))
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		if rows += len(lines) - 1; pages.cursor == "" {
			_, _ = fmt.Fprintf(progress, "Done: %d rows\n", rows)
			return nil
		}
		_, _ = fmt.Fprintf(progress, "Page %d: %d rows so far%s\n", n, rows, dayReached(lines))
		query.Set("cursor", pages.cursor)
	}
}

func dayReached(lines [][]string) string {
	if day := slices.IndexFunc(lines[0], func(title string) bool { return strings.HasSuffix(title, "day") }); day >= 0 && len(lines) > 1 {
		return ", up to " + lines[len(lines)-1][day]
	}
	return ""
}

// cursorReader notes what the latest answer's headers said.
type cursorReader struct {
	cursor string
	isCSV  bool
}

func (c *cursorReader) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		c.cursor, c.isCSV = response.Header.Get("X-Cursor"), strings.HasPrefix(response.Header.Get("Content-Type"), "text/csv")
	}
	return response, err
}

// stayPut follows no redirect, which could carry the key elsewhere or turn a POST into a GET.
func stayPut(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
