# A client alone, which also holds each request and answer to the document's bounds.
generator:
  features:
    disable_all: true
    enable: [paths/client, client/request/validation]
