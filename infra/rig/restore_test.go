//go:build unix

package rig

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/table/dynamo"
)

// copyTable stands for a point-in-time restore of the present moment.
func copyTable(t *testing.T, r *Rig) (name string) {
	client, name := dynamodb.NewFromConfig(r.operator()), r.Table+"-restored"
	must(t, dynamo.New(client, name).Create(t.Context()))
	for pages := dynamodb.NewScanPaginator(client, &dynamodb.ScanInput{TableName: &r.Table}); pages.HasMorePages(); {
		page, err := pages.NextPage(t.Context())
		must(t, err)
		for _, item := range page.Items {
			_, err := client.PutItem(t.Context(), &dynamodb.PutItemInput{TableName: &name, Item: item})
			must(t, err)
		}
	}
	return name
}

// The cache is kept through the restore, and knows of tickets that the restored table never had.
func TestARestoreNeedsNoNewCache(t *testing.T) {
	r := deploy(t, Options{})
	b := firstAdmin(t, r).NewBranch(nil)
	display := b.Display()
	take := func(n int) (last *halltest.Answer) {
		for range n {
			last = b.Take("GENERAL").OK()
			display.Until("QUEUE_TAKEN")
		}
		return last
	}
	last := take(25).ID()
	restored := copyTable(t, r)
	take(3)

	r = deploy(t, Options{After: r, Given: map[string]string{"ExistingTable": restored}})
	b = b.By(halltest.At(t, r.URL, b.Key).Caller)
	b.Ticket(last).Has(object{"ahead": 24, "waitingCount": 25})
	b.Take("GENERAL").OK().Has(object{"ticketNo": "A026", "waitingCount": 26})
	halltest.Eventually(t, "the cache answers again", func() bool {
		fallbacks := r.Metric(hall.MetricRedisFallback)
		b.Ticket(last).Has(object{"ahead": 24, "waitingCount": 26})
		return r.Metric(hall.MetricRedisFallback) == fallbacks && b.Get("/checkup?branchId=%d", b.ID).OK().Str("cache") == "used"
	})
}
