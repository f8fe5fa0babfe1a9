#!/usr/bin/env bash
source "$(dirname "$0")/../lib.sh"

heading "The pages: linter and types"
apt_install_if_missing make
apt_install_if_missing npm
make web-lint

heading "The pages in Chromium"
apt_install_if_missing chromium
# A font has no command to look for.
[ "$(dpkg-query -W -f '${db:Status-Status}' fonts-noto-cjk 2>/dev/null)" = installed ] || apt_install fonts-noto-cjk
make web-test

heading "The phone page in WebKit and Firefox"
apt_install_if_missing WebKitWebDriver webkit2gtk-driver
apt_install_if_missing firefox-esr
conda_install_if_missing geckodriver geckodriver=0.37.1
apt_install_if_missing xvfb-run xvfb
apt_install_if_missing xauth
make web-engines
