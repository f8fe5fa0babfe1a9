package stack

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxGatewayReads is what API Gateway's control plane allows in a second.
const maxGatewayReads = 10

// Cloud is an account that one stack is deployed to, as far as its deploys can go wrong in ways that no single
// reading of the template shows. The zero value is an empty account.
type Cloud struct {
	// Stack is what is deployed, or nil.
	Stack *Stack
	// Retained has the resources that have left the stack and still exist.
	Retained []Resource
}

// Deploy creates or updates the stack. If that fails it is rolled back, and the error says why.
// failure stands for any resource failing to be created after all the others were.
func (c *Cloud) Deploy(next *Stack, failure error) error {
	var was map[string]Resource
	if c.Stack != nil {
		was = c.Stack.Resources
	}
	created, err := c.create(next, was)
	for _, cause := range []error{err, next.throttled(), failure} {
		if cause != nil {
			c.retain(created, "Retain")
			return cause
		}
	}
	previous := c.Stack
	c.Stack = next
	c.retain(without(was, next.Resources), "Retain", "RetainExceptOnCreate")
	if previous != nil {
		return next.stranded(previous)
	}
	return nil
}

// create makes the new resources, but for one whose name is taken and those that wait for it.
func (c *Cloud) create(next *Stack, was map[string]Resource) (created map[string]Resource, err error) {
	created = without(next.Resources, was)
	for _, id := range slices.Sorted(maps.Keys(created)) {
		r := created[id]
		name, _ := r.Properties["Name"].(string)
		if name != "" && slices.ContainsFunc(c.Retained, func(old Resource) bool { return old.Type == r.Type && old.Properties["Name"] == name }) {
			maps.DeleteFunc(created, func(other string, o Resource) bool { return other == id || slices.Contains(o.DependsOn, id) })
			err = fmt.Errorf("%s already exists", name)
		}
	}
	return created, err
}

func (c *Cloud) retain(leaving map[string]Resource, policies ...string) {
	for _, r := range leaving {
		if slices.Contains(policies, r.DeletionPolicy) {
			c.Retained = append(c.Retained, r)
		}
	}
}

func without(all, others map[string]Resource) map[string]Resource {
	rest := maps.Clone(all)
	maps.DeleteFunc(rest, func(id string, _ Resource) bool { return others[id].Type != "" })
	return rest
}

// throttled counts the resources that ask API Gateway for an attribute. CloudFormation creates them all at once.
func (s *Stack) throttled() error {
	readers := 0
	for _, r := range s.Resources {
		for kind := range r.Reads {
			if strings.HasPrefix(kind, "AWS::ApiGatewayV2::") || kind == "AWS::Serverless::HttpApi" {
				readers++
			}
		}
	}
	if readers > maxGatewayReads {
		return fmt.Errorf("%d resources read an attribute of an API, and API Gateway throttles beyond %d", readers, maxGatewayReads)
	}
	return nil
}

// stranded finds a function that leaves the subnets with a role that can no longer free its network interfaces.
func (s *Stack) stranded(previous *Stack) error {
	now := s.Functions()
	for _, was := range previous.Functions() {
		i := slices.IndexFunc(now, func(f Function) bool { return f.ID == was.ID })
		if i >= 0 && was.InVPC() && !s.RoleOf(now[i]).AllowsLambda("ec2:DeleteNetworkInterface", "*") {
			return fmt.Errorf("the VPC cannot be deleted: the role of %s may not free its network interfaces", was.ID)
		}
	}
	return nil
}
