# The README's two commands on a real Mac.
# This workflow has not yet run.
name: macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  native:
    runs-on: macos-latest
    timeout-minutes: 60
    env:
      # By path: Launch Services may not know the runner's Chrome by name.
      TSAAGAN_BROWSER: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm

      # The runner's agent has Accessibility and Screen Recording, but may not script Chrome, and nobody is there to
      # answer the prompt. Writing the grant works only because the runner is disposable and has SIP off.
      - name: Allow the runner to script Chrome
        run: |
          grant="INSERT OR REPLACE INTO access
            (service, client, client_type, auth_value, auth_reason, auth_version,
             indirect_object_identifier_type, indirect_object_identifier)
            VALUES ('kTCCServiceAppleEvents', '/opt/hca/hosted-compute-agent', 1, 2, 0, 1, 0, 'com.google.Chrome');"
          database="Library/Application Support/com.apple.TCC/TCC.db"
          sqlite3 "$HOME/$database" "$grant"
          sudo sqlite3 "/$database" "$grant"

      - run: ./demo
      - run: ./run-tests

      - name: Photograph the screen, where an unanswered prompt would show
        if: failure()
        run: screencapture -x "$RUNNER_TEMP/screen.png"
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screen
          path: ${{ runner.temp }}/screen.png
