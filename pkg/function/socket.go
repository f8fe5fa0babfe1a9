package function

import (
	"context"
	"net/http"

	"github.com/aws/aws-lambda-go/events"

	"github.com/usher/usher/pkg/api"
	"github.com/usher/usher/pkg/aws/gateway"
)

type (
	socketEvent  = events.APIGatewayWebsocketProxyRequest
	socketAnswer = events.APIGatewayProxyResponse
)

// Connect is the $connect route. Any status but 200 refuses the socket.
func Connect(parts ...Part) {
	f := newFunction()
	h, options := f.hall(parts...), f.options()
	run(f, func(ctx context.Context, event socketEvent) (socketAnswer, error) {
		handshake := gateway.Handshake(ctx, event)
		if refused := options.Connect(h, handshake, event.RequestContext.ConnectionID); refused != nil {
			return socketAnswer{StatusCode: refused.Status, Body: string(api.ErrorFrame(handshake, refused))}, nil
		}
		return socketAnswer{StatusCode: http.StatusOK}, nil
	})
}

// Disconnect is the $disconnect route.
func Disconnect(parts ...Part) {
	f := newFunction()
	h := f.hall(parts...)
	run(f, func(ctx context.Context, event socketEvent) (socketAnswer, error) {
		return socketAnswer{StatusCode: http.StatusOK}, h.Disconnect(ctx, event.RequestContext.ConnectionID)
	})
}

// Message is the $default route. It replies through the route response, since from
// the private subnets it could not post.
func Message(parts ...Part) {
	f := newFunction()
	h, options := f.hall(parts...), f.options()
	run(f, func(ctx context.Context, event socketEvent) (socketAnswer, error) {
		reply := options.Hear(ctx, h, event.RequestContext.ConnectionID, []byte(event.Body))
		return socketAnswer{StatusCode: http.StatusOK, Body: string(reply)}, nil
	})
}
