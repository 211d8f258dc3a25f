# The executable of a stand-in browser bundle: registers the process, and becomes Chromium with the extension that
# answers its Apple Events. Arguments: node, the Mac's folder, usual data folder, executable, then Chromium's own.
set -eu
here=$(dirname "$0")
node=$1 mac=$2 data=$3 contents=${4%/MacOS/*} extensions=
shift 4
bundle=$(sed 's/.*"CFBundleIdentifier":"\([^"]*\)".*/\1/' "$contents/Info.plist")
# Cookies are encrypted under a key that the Keychain gives to one bundle alone. Those under another key are lost.
key=$bundle
for flag; do
  case $flag in
    --user-data-dir=*) data=${flag#*=} ;;
    --use-mock-keychain) key=mock ;;
    --load-extension=*) extensions=,${flag#*=} ;;
  esac
done

own="$data/StandIn"
mkdir -p "$own" "$data/NativeMessagingHosts"
cp "$here"/extension/* "$own"
# Noted in a folder that travels with a profile's cookies.
note="$data/Default/Local Storage/cookie-key"
[ ! -f "$note" ] || [ "$(cat "$note")" = "$key" ] || rm -f "$data/Default/Cookies" "$data/Default/Network/Cookies"
mkdir -p "${note%/*}"
printf %s "$key" >"$note"
printf '#!/bin/sh\nNODE_OPTIONS= STANDIN_MAC="%s" exec "%s" "%s/host.js" %s "%s"\n' \
  "$mac" "$node" "$here" $$ "$data" >"$own/host"
chmod +x "$own/host"
cat >"$data/NativeMessagingHosts/tsaagan.stand_in.json" <<MANIFEST
{
  "name": "tsaagan.stand_in",
  "description": "Apple Events for tests",
  "type": "stdio",
  "path": "$own/host",
  "allowed_origins": ["chrome-extension://inknpickdnnepamgokplddmbepflogec/"]
}
MANIFEST
printf '%s\n%s' "$bundle" "${contents%/Contents}" >"$mac/apps/$$.new"
mv "$mac/apps/$$.new" "$mac/apps/$$"

# On a Mac the accessibility tree can always be asked for.
ACCESSIBILITY_ENABLED=1 exec chromium --user-data-dir="$data" --disable-background-networking --password-store=basic \
  --silent-debugger-extension-api --extensions-on-chrome-urls --test-type "$@" --load-extension="$own$extensions"
