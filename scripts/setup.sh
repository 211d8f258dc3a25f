# Sourced by ./demo, ./run-tests and .ci/run, from the repository's root. Each step is skipped when it is not needed.

native_packages='chromium xvfb openbox xclip fonts-liberation at-spi2-core dbus'
test_packages='procps xdotool xsel xterm x11-xkb-utils gnome-keyring dbus-x11 fonts-noto-core python3 python3-django curl xfonts-base chromium-l10n libjavascriptcoregtk-4.0-bin'

say() { printf '%s\n' "$*" >&2; }

require_node() {
  if ! node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 20 || (major === 20 && minor >= 20) ? 0 : 1)' 2>/dev/null; then
    say 'Tsaagan needs Node.js 20.20 or later. Install it from https://nodejs.org, then run this again.'
    exit 1
  fi
}

install_packages() {
  [ "$(uname)" = Linux ] || return 0
  if ! command -v apt-get >/dev/null; then
    say "There is no apt-get here. Install your system's equivalents of these if they are missing: $*"
    return 0
  fi
  missing=''
  for package in "$@"; do
    [ "$package" = chromium ] && [ -n "${TSAAGAN_BROWSER:-}" ] && continue
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  say "Installing missing Debian packages:$missing"
  as_root=''
  [ "$(id -u)" = 0 ] || as_root=sudo
  $as_root apt-get update -qq >&2 &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null &&
    return 0
  say "They could not be installed. As root, run \`apt-get install$missing\`, then run this again."
  exit 1
}

# install_npm_packages FOLDER [NPM OPTION...]
install_npm_packages() {
  folder=$1
  shift
  if [ ! -e "$folder/node_modules/.package-lock.json" ] ||
    [ "$folder/package-lock.json" -nt "$folder/node_modules/.package-lock.json" ]; then
    say "Installing the npm packages of $folder/package.json"
    (cd "$folder" && npm ci --no-audit --no-fund --loglevel=error "$@" >&2)
  fi
}

install_and_build() {
  install_npm_packages .
  say 'Building'
  npm run --silent build
}

# set_up PACKAGE...
set_up() {
  require_node
  install_packages "$@"
  install_and_build
}
