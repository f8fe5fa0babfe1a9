package gateway_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"github.com/usher/usher/pkg/aws/gateway"
	"github.com/usher/usher/pkg/hall"
)

// The signature's value is checked in infra/rig, by a verifier that shares no code with the SDK.
func TestPost(t *testing.T) {
	for _, c := range []struct {
		answers []int
		want    error
	}{
		{[]int{200}, nil},
		{[]int{429, 500, 200}, nil},
		{[]int{410}, hall.ErrGone},
		{[]int{413}, hall.ErrTooLarge},
		{[]int{403}, errors.New("@connections answered 403")},
		{[]int{429, 429, 429}, errors.New("@connections answered 429")},
	} {
		var posts atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if r.RequestURI != "/live/@connections/a%2Fb%3D" || string(body) != "{}" || !strings.Contains(r.Header.Get("Authorization"), "/cn-north-1/execute-api/") {
				t.Errorf("got %s with %q, signed %s", r.RequestURI, body, r.Header.Get("Authorization"))
			}
			w.WriteHeader(c.answers[min(int(posts.Add(1)), len(c.answers))-1])
		}))
		config := aws.Config{Region: "cn-north-1", Credentials: credentials.NewStaticCredentialsProvider("test", "test", "")}
		err := gateway.NewConnections(server.URL+"/live", config).Post(t.Context(), "a/b=", []byte("{}"))
		server.Close()
		if fmt.Sprint(err) != fmt.Sprint(c.want) || int(posts.Load()) != len(c.answers) {
			t.Errorf("answers %v: got %v after %d posts", c.answers, err, posts.Load())
		}
	}
}
