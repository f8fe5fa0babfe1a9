package stack_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/usher/usher/infra/stack"
)

const template = "../../template.yaml"

type parameters = map[string]string

func read(t *testing.T, path string, given parameters) *stack.Stack {
	t.Helper()
	s, err := stack.Read(path, given)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// deploys runs one deploy after another in a new account, and returns the last one's error.
func deploys(t *testing.T, path string, each ...parameters) (cloud *stack.Cloud, err error) {
	t.Helper()
	cloud = &stack.Cloud{}
	for _, given := range each {
		if err != nil {
			t.Fatal(err)
		}
		err = cloud.Deploy(read(t, path, given), nil)
	}
	return cloud, err
}

// Each story ends well with the template, and badly with the template spoilt.
func TestDeploys(t *testing.T) {
	for name, c := range map[string]struct {
		story                    func(t *testing.T, path string) error
		id, pattern, replacement string
		want                     string
	}{
		"the first is not throttled": {
			func(t *testing.T, path string) error {
				_, err := deploys(t, path, nil)
				return err
			},
			"Function", `wss://\$\{SocketApi\}[^/]+`, "${SocketApi.ApiEndpoint}", "API Gateway throttles",
		},
		"the cache can be turned off and on": {
			func(t *testing.T, path string) error {
				cloud, err := deploys(t, path, nil, parameters{"Cache": "false"})
				return errors.Join(err, cloud.Deploy(read(t, path, nil), nil))
			},
			"WriteSendCacheRole", `\[!Ref NetworkPolicy\]`, "!If [HasCache, [!Ref NetworkPolicy], !Ref AWS::NoValue]", "the VPC cannot be deleted",
		},
		"a failed first one leaves nothing": {
			func(t *testing.T, path string) error {
				cloud := &stack.Cloud{}
				_ = cloud.Deploy(read(t, path, nil), errors.New("a quota is used up"))
				if len(cloud.Retained) > 0 {
					return fmt.Errorf("an orphan %s", cloud.Retained[0].Type)
				}
				return cloud.Deploy(read(t, path, nil), nil)
			},
			"Table", "RetainExceptOnCreate", "Retain", "an orphan AWS::DynamoDB::Table",
		},
		"a restore outlasts one that has lost ExistingTable": {
			func(t *testing.T, path string) error {
				restored := parameters{"ExistingTable": "restored"}
				cloud, _ := deploys(t, path, nil, restored, parameters{"ExistingTable": ""})
				if table := cloud.Stack.Outputs["TableName"]; table != "restored" {
					return fmt.Errorf("the hall uses a new %s", table)
				}
				return cloud.Deploy(read(t, path, restored), nil)
			},
			"TableMade", "DeletionPolicy: RetainExceptOnCreate", "DeletionPolicy: Delete", "the hall uses a new Table",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if err := c.story(t, template); err != nil {
				t.Error(err)
			}
			if err := c.story(t, stack.Spoil(t, template, c.id, c.pattern, c.replacement)); !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("spoilt, it came to %v", err)
			}
		})
	}
}

func TestARestoreKeepsTheOldTableAndLeavesTheNetworkAlone(t *testing.T) {
	before := read(t, template, nil)
	cloud, err := deploys(t, template, nil, parameters{"ExistingTable": "restored"})
	if err != nil || !slices.ContainsFunc(cloud.Retained, func(r stack.Resource) bool { return r.Type == "AWS::DynamoDB::Table" }) {
		t.Errorf("the old table is gone (%v)", err)
	}
	for id, r := range before.Resources {
		after := cloud.Stack.Resources[id]
		ofNetwork := strings.HasPrefix(r.Type, "AWS::EC2::") || strings.HasPrefix(r.Type, "AWS::ElastiCache::")
		if ofNetwork && !reflect.DeepEqual(r, after) || !reflect.DeepEqual(r.Properties["VpcConfig"], after.Properties["VpcConfig"]) {
			t.Errorf("%s changes", id)
		}
	}
}
