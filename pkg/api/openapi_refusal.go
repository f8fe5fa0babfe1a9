package api

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

// describeRefusals gives a response for each status, with the names of the errors that come with it.
func describeRefusals(schemas *schemas) map[string]*huma.Response {
	var names []string
	byStatus := map[int][]refusal.Kind{}
	for _, kind := range refusal.Kinds() {
		names, byStatus[kind.Status] = append(names, kind.Name), append(byStatus[kind.Status], kind)
	}
	slices.Sort(names)
	schemas.Map()["ErrorName"] = oneOfWords("Why a request was refused. The response of each status explains its own.", slices.Compact(names))

	body := schemas.inline(reflect.TypeFor[wire.Refusal]())
	body.Required = append(body.Required, "error")
	body.Properties["code"].Description, body.Properties["data"].Description = "The HTTP status.", "Always null."
	ref := schemas.addAnswer("Refusal", body)

	responses := map[string]*huma.Response{}
	for status, kinds := range byStatus {
		responses[responseName(status)] = describeRefusal(status, kinds, ref)
	}
	return responses
}

func describeRefusal(status int, kinds []refusal.Kind, body *huma.Schema) *huma.Response {
	var names, lines []string
	for _, kind := range kinds {
		names, lines = append(names, kind.Name), append(lines, fmt.Sprintf("- `%s`: %s", kind.Name, kind.Meaning))
	}
	sent := []string{"X-Request-Id"}
	switch status {
	case http.StatusUnauthorized:
		sent = append(sent, "WWW-Authenticate")
	case http.StatusMethodNotAllowed:
		sent = append(sent, "Allow")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		sent = append(sent, "Retry-After")
	}
	return &huma.Response{
		Description: "Refused.\n\n" + strings.Join(lines, "\n"), Headers: headers(sent...), Content: jsonContent(body),
		Extensions: map[string]any{"x-errors": names},
	}
}

// responseName turns 404 into NotFound.
func responseName(status int) string { return strings.ReplaceAll(http.StatusText(status), " ", "") }

// refusalsOf lists every status for every operation, but those about a body for a GET. Which ones an operation can
// reach is decided deep in the hall, and a list that left one out would make a generated client fail on it.
func refusalsOf(op Operation) map[string]*huma.Response {
	responses := map[string]*huma.Response{
		"default": {Description: "The answer of a proxy or gateway in front of Usher, with any body. Its 429 and 503 are not in the envelope either."},
	}
	for _, kind := range refusal.Kinds() {
		aboutBody := kind.Status == http.StatusRequestTimeout || kind.Status == http.StatusRequestEntityTooLarge
		if !aboutBody || op.Method != http.MethodGet {
			responses[strconv.Itoa(kind.Status)] = &huma.Response{Ref: "#/components/responses/" + responseName(kind.Status)}
		}
	}
	return responses
}
