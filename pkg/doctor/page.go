package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

const maxFileBytes = 6 << 20

var assetAddress = regexp.MustCompile(`/assets/[\w./-]+`)

// assetTypes is how each kind of file must be labelled, or a browser will not use it.
var assetTypes = map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg", ".woff2": "font/"}

// pages loads the display as a browser does: the page, then all that it names at once, and so on.
func (v *Visit) pages(ctx context.Context) error {
	page, err := v.fetch(ctx, "/display", "text/html")
	if err != nil {
		return err
	}
	files := assetAddress.FindAllString(page, -1)
	if !slices.ContainsFunc(files, func(address string) bool { return path.Ext(address) == ".js" }) {
		return errors.New("/display is not Usher's page: it names no script")
	}
	for fetched := 0; fetched < len(files); {
		bodies := make([]string, len(files)-fetched)
		var group errgroup.Group
		for i, address := range files[fetched:] {
			group.Go(func() (err error) {
				bodies[i], err = v.fetch(ctx, address, assetTypes[path.Ext(address)])
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for _, body := range bodies {
			if path.Ext(files[fetched]) == ".css" {
				files = append(files, fontsIn(body)...)
			}
			fetched++
		}
	}
	v.finding = fmt.Sprintf("%d files", len(files)+1)
	return nil
}

func fontsIn(sheet string) []string {
	return slices.DeleteFunc(assetAddress.FindAllString(sheet, -1), func(address string) bool { return path.Ext(address) != ".woff2" })
}

// fetch gets a path outside the API, and wants a 200 of one type.
func (v *Visit) fetch(ctx context.Context, address, contentType string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, v.hall.Address()+address, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if got := response.Header.Get("Content-Type"); response.StatusCode != http.StatusOK || !strings.HasPrefix(got, contentType) {
		return "", fmt.Errorf("%s answered %s (%s)", address, response.Status, got)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxFileBytes))
	return string(body), err
}
