// Package e2e tests a hall from outside and in real time, so that it can run against any deployment.
// All that the hall sends is checked against its /openapi.json on the way.
package e2e

import (
	"testing"

	"github.com/usher/usher/pkg/api/contracttest"
	"github.com/usher/usher/pkg/halltest"
)

type M = halltest.M

// each runs a test against the hall that USHER_E2E_URL names, or else on both tables in this process.
func each(t *testing.T, test func(t *testing.T, h *halltest.Hall)) {
	checked := func(t *testing.T, h *halltest.Hall) {
		holdToContract(t, h)
		test(t, h)
	}
	if h := halltest.Elsewhere(t); h != nil {
		checked(t, h)
		return
	}
	halltest.Each(t, checked, halltest.RealTime)
}

// holdToContract sends the test's requests and sockets through a proxy that checks what comes back.
func holdToContract(t *testing.T, h *halltest.Hall) *contracttest.Proxy {
	proxy := contracttest.InFrontOf(t, h.URL)
	h.URL = proxy.URL
	return proxy
}
