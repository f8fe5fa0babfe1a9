#!/usr/bin/env bash
# Hands the served /openapi.json to two third-party tools: a linter, and a generator whose client then walks a visit.
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

redocly=@redocly/cli@2.77.0
ogen=github.com/ogen-go/ogen/cmd/ogen@v1.25.0

heading "No binary links the validator of the tests"
go list -deps ./cmd/... ./functions/... >"$scratch/linked"
if grep santhosh-tekuri "$scratch/linked"; then
	exit 1
fi

apt_install_if_missing curl
apt_install_if_missing npm
go build -o "$scratch/usher" ./cmd/usher
export USHER_ADMIN_KEY=the-admin-key-of-the-contract-check
start usher "$scratch/usher" serve --demo --addr 127.0.0.1:0 --data "$scratch/data"
url=$(await_log usher 'http://127\.0\.0\.1:[0-9]+')
curl --fail --silent --show-error --noproxy '*' --output "$scratch/openapi.json" "$url/openapi.json"

heading "Redocly's linter"
npm install --prefix "$tools/redocly" --no-audit --no-fund --silent "$redocly"
# Any warning fails, but two: the project states no licence, and Redocly does not count x-websocket as a use of a schema.
REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true "$tools/redocly/node_modules/.bin/redocly" lint \
	--extends recommended-strict --skip-rule info-license --skip-rule no-unused-components --format stylish "$scratch/openapi.json"

heading "A visit with a client that ogen generated"
cp -r .ci/steps/contract "$scratch/walk"
cd "$scratch/walk"
go mod init walk
go get -tool "$ogen"
go tool ogen --loglevel error --config ogen.yml --package hall --target hall ../openapi.json
go mod tidy
go run -trimpath . "$url"
