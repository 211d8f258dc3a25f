# The executable of a stand-in browser bundle: registers the process, and becomes Chromium with the extension that
# answers its Apple Events. Arguments: node, the Mac's folder, bundle id, usual data folder, then Chromium's own.
set -eu
here=$(dirname "$0")
node=$1 mac=$2 bundle=$3 data=$4 extensions=
shift 4
for flag; do
  case $flag in
    --user-data-dir=*) data=${flag#*=} ;;
    --load-extension=*) extensions=,${flag#*=} ;;
  esac
done

own="$data/StandIn"
mkdir -p "$own" "$data/NativeMessagingHosts"
cp "$here"/extension/* "$own"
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
printf %s "$bundle" >"$mac/apps/$$.new"
mv "$mac/apps/$$.new" "$mac/apps/$$"

exec chromium --user-data-dir="$data" --disable-background-networking --password-store=basic \
  --silent-debugger-extension-api --extensions-on-chrome-urls --test-type "$@" --load-extension="$own$extensions"
