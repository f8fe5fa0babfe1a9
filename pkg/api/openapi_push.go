package api

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/wire"
)

// describeSocket is an extension, since OpenAPI has no words for a WebSocket. Its schemas are ordinary components.
func describeSocket(schemas *schemas) map[string]any {
	// frame keeps only the fields that a kind of frame has. All but the board are then required.
	frame := func(name, about string, frameType, data *huma.Schema, fields ...string) *huma.Schema {
		all := schemas.inline(reflect.TypeFor[wire.Frame[any]]()).Properties
		all["type"], all["data"] = frameType, data
		object := &huma.Schema{Type: huma.TypeObject, Description: about, Properties: map[string]*huma.Schema{}}
		for _, field := range append([]string{"type", "seq"}, fields...) {
			object.Properties[field] = all[field]
			if field != "board" {
				object.Required = append(object.Required, field)
			}
		}
		return schemas.addAnswer(name, object)
	}
	only := func(frameType string) *huma.Schema { return oneOfWords("", []string{frameType}) }
	schemas.Map()["Frame"] = &huma.Schema{Description: "A WebSocket message from the server.", OneOf: []*huma.Schema{
		frame("FrameEvent", "Sent to displays. A step with no frame type of its own comes as the type that does the same to a display, and data.step names it.",
			refTo("EventType"), schemas.answer(reflect.TypeFor[wire.Event]()), "time", "eventId", "data", "board"),
		frame("FrameTicket", "Sent to a socket that watches the ticket.",
			only(wire.FrameTicketUpdate), schemas.answer(reflect.TypeFor[wire.Ticket]()), "time", "eventId", "data"),
		frame("FramePong", "Answers ping and follow.", only(wire.FramePong), nil),
		frame("FrameError", "Answers a message that is refused.", only(wire.FrameError), refTo("Refusal"), "data"),
	}}
	return map[string]any{
		"description": "Connect to a branch's wsUrl. A display keeps its query. A phone leaves it off, and sends watch. " +
			"Frames can be lost, repeated or out of order.",
		"query":    schemas.request(reflect.TypeFor[wire.SocketQuery]()),
		"messages": schemas.request(reflect.TypeFor[wire.SocketMessage]()),
		"frames":   refTo("Frame"),
	}
}

func describeWebhooks(schemas *schemas) map[string]*huma.PathItem {
	var noticeTypes []string
	for _, kind := range notice.Kind("").Values() {
		noticeTypes = append(noticeTypes, "notice."+string(kind))
	}
	ofNotice, ofEvent := schemas.inline(reflect.TypeFor[wire.Payload[wire.Notice]]()), schemas.inline(reflect.TypeFor[wire.Payload[wire.HallEvent]]())
	ofNotice.Properties["type"], ofEvent.Properties["type"] = oneOfWords("", noticeTypes), refTo("EventType")
	ofTest := schemas.inline(reflect.TypeFor[wire.Payload[wire.TestMessage]]())
	ofTest.Properties["type"] = oneOfWords("", []string{"webhook.test"})
	return map[string]*huma.PathItem{
		"test":       describeWebhook("test", "The message that test-webhook sends, once", schemas.addAnswer("TestPayload", ofTest)),
		"notice":     describeWebhook("notice", "A notice for a customer who subscribed by webhook", schemas.addAnswer("NoticePayload", ofNotice)),
		"hall-event": describeWebhook("hall-event", "A step of a ticket, or a change of a window or branch", schemas.addAnswer("HallEventPayload", ofEvent)),
	}
}

func describeWebhook(name, summary string, body *huma.Schema) *huma.PathItem {
	header := func(name, valueType, about string) *huma.Param {
		return &huma.Param{Name: name, In: "header", Required: true, Description: about, Schema: &huma.Schema{Type: valueType}}
	}
	return &huma.PathItem{Post: &huma.Operation{
		OperationID: "receive-" + name, Summary: summary, Tags: []string{"webhooks"},
		Description: "Signed as Standard Webhooks says. A message can come more than once.",
		Security:    []map[string][]string{{}},
		Parameters: []*huma.Param{
			header("Webhook-Id", huma.TypeString, "The same in every attempt at one message."),
			header("Webhook-Timestamp", huma.TypeInteger, "The time of this attempt, in Unix seconds."),
			header("Webhook-Signature", huma.TypeString, "v1, and an HMAC-SHA256 in base64. There are two for a day after the secret is changed."),
		},
		RequestBody: &huma.RequestBody{Required: true, Content: jsonContent(body)},
		Responses: map[string]*huma.Response{
			"2XX":     {Description: "Delivered."},
			"410":     {Description: "Turns the webhook off, until it is put again."},
			"default": {Description: "A failed attempt. Redirects are not followed."},
		},
	}}
}
