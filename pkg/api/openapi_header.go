package api

import "github.com/danielgtaylor/huma/v2"

func requestHeaders() map[string]*huma.Param {
	all := map[string]*huma.Param{}
	for name, about := range map[string]string{
		"Accept-Language": "The language of messages and estimates.",
		"Idempotency-Key": "A repeat within 24 hours gets the same answer and changes nothing twice. " +
			"A caller without a key must use 16 random characters or more.",
		"X-Request-Id": "Your own id for the log: up to 64 letters, digits and _=+/.-. Any other is replaced.",
	} {
		all[name] = &huma.Param{Name: name, In: "header", Description: about, Schema: &huma.Schema{Type: huma.TypeString}}
	}
	all["Idempotency-Key"].Schema.MaxLength = new(maxSecretLength)
	return all
}

func headerParameter(name string) *huma.Param {
	return &huma.Param{Ref: "#/components/parameters/" + name}
}

func answerHeaders() map[string]*huma.Header {
	text, seconds := &huma.Schema{Type: huma.TypeString}, &huma.Schema{Type: huma.TypeInteger, Minimum: new(1.0)}
	return map[string]*huma.Header{
		"X-Request-Id":        {Schema: text, Description: "The id under which the request is logged."},
		"Content-Disposition": {Schema: text, Description: "With a CSV file: its name."},
		"X-Cursor":            {Schema: text, Description: "With a CSV file that has a next part: the cursor to ask for it with."},
		"WWW-Authenticate":    {Schema: text, Description: "Bearer.", Required: true},
		"Allow":               {Schema: text, Description: "The methods that the path takes.", Required: true},
		"Retry-After":         {Schema: seconds, Description: "The seconds to wait before trying again.", Required: true},
	}
}

// headers refers to some of answerHeaders.
func headers(names ...string) map[string]*huma.Header {
	refs := map[string]*huma.Header{}
	for _, name := range names {
		refs[name] = &huma.Header{Ref: "#/components/headers/" + name}
	}
	return refs
}
