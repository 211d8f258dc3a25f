# Generated from the verb table by `npm run generate`. Do not edit.
from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Literal, Mapping, Sequence

from ._result import TsaaganResult

NEED_NO_BROWSER = {
    "start",
    "status",
    "stop",
    "diff",
    "fallback",
    "vault",
    "keychain",
    "totp",
    "pace",
    "handoff",
    "resume",
    "grants",
    "audit",
    "api",
    "records",
    "remember",
    "recall",
    "forget",
    "advise",
    "brain",
    "journal",
    "file_run",
    "trace",
    "ext-setup",
    "doctor",
}


class Verbs(ABC):
    @abstractmethod
    def _call(self, action: str, parameters: Mapping[str, Any]) -> TsaaganResult: ...

    def start(
        self, mode: Literal["fresh", "native", "extension", "live", "clone", "auto"] | None = None, *,
        browser: str | None = None, channel: str | None = None, launch: bool | None = None,
        headless: bool | None = None, ephemeral: bool | None = None, userdata: str | None = None,
        profile: str | None = None, cdp: str | None = None, proxy: str | None = None, timezone: str | None = None,
        confirm: bool | None = None, allow: Sequence[str] | None = None, files: bool | None = None,
        pace: Literal["fast", "slow", "human"] | None = None, lang: str | None = None, fallback: bool | None = None,
        port: int | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Start a session on a browser."""
        return self._call("start", locals())

    def status(
        self, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Say what the session is working on, and how."""
        return self._call("status", locals())

    def stop(
        self, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Interrupt and end the named session, or all of them. Closes only what Tsaagan opened."""
        return self._call("stop", locals())

    def goto(
        self, url: str, expect_text: str | None = None, *,
        wait_until: Literal["domcontentloaded", "load"] | None = None, lang: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Open an address. In a person's browser, the first `goto` opens a tab of its own."""
        return self._call("goto", locals())

    def back(
        self, *, lang: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Go back in the history."""
        return self._call("back", locals())

    def forward(
        self, *, lang: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Go forward in the history."""
        return self._call("forward", locals())

    def reload(
        self, *, lang: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Load the page again."""
        return self._call("reload", locals())

    def handle_dialog(
        self, accept: bool, *, text: str | None = None, lang: str | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Answer a page's dialog, or the browser's permission, print or file prompt. With none open, answer the next dialog."""
        return self._call("handle_dialog", locals())

    def snapshot(
        self, full: bool | None = None, *, mode: Literal["a11y", "vision"] | None = None, overlay: bool | None = None,
        path: str | None = None, lang: str | None = None, interactive: bool | None = None,
        selector: str | None = None, page: int | None = None, diff: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Show the page as lines of text and controls, with refs to act on."""
        return self._call("snapshot", locals())

    def find(
        self, text: str | None = None, *, selector: str | None = None, role: str | None = None,
        name: str | None = None, label: str | None = None, within: str | None = None, column: str | None = None,
        nth: int | None = None, lang: str | None = None, limit: int | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Search the whole page by text, role or selector, and get refs."""
        return self._call("find", locals())

    def extract(
        self, query: str | None = None, *, lang: str | None = None,
        format: Literal["text", "markdown", "csv", "json"] | None = None, selector: str | None = None,
        page: int | None = None, all: bool | None = None, next: str | None = None, links: bool | None = None,
        limit: int | None = None, path: str | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Read the text of the page, or of a part of it, or take a table, grid or list as CSV or JSON."""
        return self._call("extract", locals())

    def click(
        self, ref: str | None = None, selector: str | None = None, text: str | None = None,
        expect_text: str | None = None, expect_gone: str | None = None, *, target: str | None = None,
        som: int | None = None, i: int | None = None, role: str | None = None, name: str | None = None,
        label: str | None = None, within: str | None = None, column: str | None = None, nth: int | None = None,
        exact: bool | None = None, key: str | None = None, heal: bool | None = None,
        button: Literal["left", "right", "middle"] | None = None, right: bool | None = None,
        double: bool | None = None, modifiers: Sequence[str] | None = None, hold: int | None = None,
        new_tab: bool | None = None, lang: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Click an element, and report what that changed."""
        return self._call("click", locals())

    def click_xy(
        self, x: float, *, y: float, button: Literal["left", "right", "middle"] | None = None,
        right: bool | None = None, double: bool | None = None, modifiers: Sequence[str] | None = None,
        hold: int | None = None, new_tab: bool | None = None, lang: str | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Click at a point of the viewport."""
        return self._call("click_xy", locals())

    def hover(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, column: str | None = None, nth: int | None = None, exact: bool | None = None,
        key: str | None = None, heal: bool | None = None, text: str | None = None, x: float | None = None,
        y: float | None = None, lang: str | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Rest the pointer on an element or a point, and report what that revealed."""
        return self._call("hover", locals())

    def drag(
        self, from_: str | None = None, *, from_selector: str | None = None, to: str | None = None,
        to_selector: str | None = None, from_role: str | None = None, to_role: str | None = None,
        from_within: str | None = None, to_within: str | None = None, from_column: str | None = None,
        to_column: str | None = None, from_nth: int | None = None, to_nth: int | None = None,
        from_x: float | None = None, from_y: float | None = None, to_x: float | None = None,
        to_y: float | None = None, dx: float | None = None, dy: float | None = None, hold: int | None = None,
        exact: bool | None = None, lang: str | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Drag an element onto another, to a point, or by a distance. In a list, it takes the place of the other."""
        return self._call("drag", locals())

    def scroll(
        self, direction: Literal["down", "up", "left", "right"] | None = None, *, pages: float | None = None,
        pixels: float | None = None, to_text: str | None = None, target: str | None = None, ref: str | None = None,
        som: int | None = None, i: int | None = None, selector: str | None = None, role: str | None = None,
        name: str | None = None, label: str | None = None, within: str | None = None, column: str | None = None,
        nth: int | None = None, exact: bool | None = None, key: str | None = None, heal: bool | None = None,
        text: str | None = None, x: float | None = None, y: float | None = None, lang: str | None = None,
        expect_text: str | None = None, expect_gone: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Scroll the page or the pane around a target, or bring a text or a target into view."""
        return self._call("scroll", locals())

    def type(
        self, text: str | None = None, ref: str | None = None, selector: str | None = None,
        submit: bool | None = None, expect_text: str | None = None, *, target: str | None = None,
        som: int | None = None, i: int | None = None, role: str | None = None, name: str | None = None,
        label: str | None = None, within: str | None = None, column: str | None = None, nth: int | None = None,
        exact: bool | None = None, key: str | None = None, heal: bool | None = None, secret: str | None = None,
        account: str | None = None, clear: bool | None = None, slowly: bool | None = None, lang: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Replace the text of a field or editor, or set a cell, slider or code, and read it back."""
        return self._call("type", locals())

    def type_human(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, column: str | None = None, nth: int | None = None, exact: bool | None = None,
        key: str | None = None, heal: bool | None = None, text: str | None = None, secret: str | None = None,
        account: str | None = None, submit: bool | None = None, clear: bool | None = None, slowly: bool | None = None,
        lang: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """As `type`, key by key, at a pace that a person can follow."""
        return self._call("type_human", locals())

    def paste(
        self, text: str | None = None, *, target: str | None = None, ref: str | None = None, som: int | None = None,
        i: int | None = None, selector: str | None = None, role: str | None = None, name: str | None = None,
        label: str | None = None, within: str | None = None, column: str | None = None, nth: int | None = None,
        exact: bool | None = None, key: str | None = None, heal: bool | None = None, secret: str | None = None,
        account: str | None = None, submit: bool | None = None, clear: bool | None = None, slowly: bool | None = None,
        lang: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Paste text into a field, or at the caret, and read it back. The clipboard is put back."""
        return self._call("paste", locals())

    def press(
        self, keys: str, *, target: str | None = None, ref: str | None = None, som: int | None = None,
        i: int | None = None, selector: str | None = None, role: str | None = None, name: str | None = None,
        label: str | None = None, within: str | None = None, column: str | None = None, nth: int | None = None,
        exact: bool | None = None, key: str | None = None, heal: bool | None = None, text: str | None = None,
        lang: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Press keys, on a target or wherever the focus is."""
        return self._call("press", locals())

    def key_human(
        self, keys: str, *, target: str | None = None, ref: str | None = None, som: int | None = None,
        i: int | None = None, selector: str | None = None, role: str | None = None, name: str | None = None,
        label: str | None = None, within: str | None = None, column: str | None = None, nth: int | None = None,
        exact: bool | None = None, key: str | None = None, heal: bool | None = None, text: str | None = None,
        lang: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """The same as `press`."""
        return self._call("key_human", locals())

    def fill_form(
        self, fields: Sequence[Mapping[str, Any]], *, submit: bool | None = None, lang: str | None = None,
        expect_text: str | None = None, expect_gone: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Fill several fields of any kind, read them all back, and optionally submit."""
        return self._call("fill_form", locals())

    def select(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, column: str | None = None, nth: int | None = None, exact: bool | None = None,
        key: str | None = None, heal: bool | None = None, text: str | None = None, value: str | None = None,
        values: Sequence[str] | None = None, phrase: str | None = None, occurrence: int | None = None,
        lang: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Choose an option of a list or a combobox, by its value or label. Or select a phrase in an editor."""
        return self._call("select", locals())

    def check(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, column: str | None = None, nth: int | None = None, exact: bool | None = None,
        key: str | None = None, heal: bool | None = None, text: str | None = None,
        checked: bool | Literal["mixed"] | None = None, lang: str | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Tick or clear a checkbox or a switch, or choose a radio button."""
        return self._call("check", locals())

    def upload_file(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, column: str | None = None, nth: int | None = None, exact: bool | None = None,
        key: str | None = None, heal: bool | None = None, text: str | None = None, path: Sequence[str],
        lang: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Give files to a file input, to the button that opens one, or to a drop zone."""
        return self._call("upload_file", locals())

    def wait_for(
        self, text: str | None = None, *, gone: str | None = None, selector: str | None = None,
        within: str | None = None, column: str | None = None, nth: int | None = None, lang: str | None = None,
        url: str | None = None, networkidle: bool | None = None, js: str | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Wait until all the stated conditions hold."""
        return self._call("wait_for", locals())

    def assert_state(
        self, text: str | None = None, url: str | None = None, selector_visible: str | None = None, *,
        lang: str | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Check the page as it is now, and fail unless all the stated conditions hold."""
        return self._call("assert", locals())

    def screenshot(
        self, path: str | None = None, full_page: bool | None = None, *, target: str | None = None,
        ref: str | None = None, som: int | None = None, i: int | None = None, selector: str | None = None,
        role: str | None = None, name: str | None = None, label: str | None = None, within: str | None = None,
        column: str | None = None, nth: int | None = None, exact: bool | None = None, key: str | None = None,
        heal: bool | None = None, text: str | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Save a picture of the viewport, of one element, or of the whole page. Secret fields are blanked."""
        return self._call("screenshot", locals())

    def diff(
        self, before: str | None = None, *, after: str | None = None, threshold: float | None = None,
        path: str | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Compare two images, or an earlier screenshot with the viewport as it is now."""
        return self._call("diff", locals())

    def tabs(
        self, filter: str | None = None, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """List the tabs. The active one is the one that this session works on."""
        return self._call("tabs", locals())

    def switch_tab(
        self, index: int | None = None, *, id: str | None = None, url: str | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Work on another tab."""
        return self._call("switch_tab", locals())

    def new_tab(
        self, url: str | None = None, *, lang: str | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Open a tab and work on it."""
        return self._call("new_tab", locals())

    def close_tab(
        self, index: int | None = None, *, id: str | None = None, url: str | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Close a tab, by default the current one."""
        return self._call("close_tab", locals())

    def windows(
        self, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """List the browser's windows, front to back."""
        return self._call("windows", locals())

    def target_window(
        self, id: str, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Work on the selected tab of another window."""
        return self._call("target_window", locals())

    def dismiss_overlays(
        self, *, accept: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Get cookie banners and pop-ups out of the way: by rejecting, else by closing, and only else by accepting."""
        return self._call("dismiss_overlays", locals())

    def network(
        self, filter: str | None = None, limit: int | None = None, *, failed: bool | None = None,
        static: bool | None = None, headers: bool | None = None, bodies: bool | None = None, id: int | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """List the tab's latest requests, with tokens and credentials masked."""
        return self._call("network", locals())

    def console_log(
        self, limit: int | None = None, *,
        level: Literal["error", "warning", "warn", "info", "log", "debug", "all"] | None = None,
        filter: str | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """List what the tab logged and threw."""
        return self._call("console_log", locals())

    def downloads(
        self, *, limit: int | None = None, wait: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """List the session's latest downloads."""
        return self._call("downloads", locals())

    def cookies(
        self, name: str | None = None, *, all: bool | None = None, values: bool | None = None, set: Any | None = None,
        path: str | None = None, delete: str | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """List, set or delete the cookies of the page's site. Values are given only on request."""
        return self._call("cookies", locals())

    def state_save(
        self, name: str, *, all: bool | None = None, overwrite: bool | None = None, plain: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Save the cookies and the page's web storage under a name, in an encrypted file. No value is shown."""
        return self._call("state_save", locals())

    def state_load(
        self, name: str, *, url: str | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Put a saved state back, and open the page that it was saved on."""
        return self._call("state_load", locals())

    def reset(
        self, *, confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Sign out: delete cookies and storage, routes and the viewport size. In a person's browser, only this site's."""
        return self._call("reset", locals())

    def route(
        self, url: str, *, method: str | None = None, abort: bool | None = None, status: int | None = None,
        body: str | None = None, content_type: str | None = None, headers: Mapping[str, Any] | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Answer or block the session's requests that match a pattern. The latest route that matches wins."""
        return self._call("route", locals())

    def unroute(
        self, url: str | None = None, *, all: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Remove a route, or all of them."""
        return self._call("unroute", locals())

    def resize(
        self, preset: Literal["mobile", "tablet", "laptop", "desktop", "reset"] | None = None, *,
        width: int | None = None, height: int | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Set the size of the session's viewport. The window keeps its own."""
        return self._call("resize", locals())

    def pdf(
        self, path: str | None = None, *, paper: Literal["letter", "legal", "a3", "a4", "a5"] | None = None,
        landscape: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Print the page to a new PDF file. Secrets are masked."""
        return self._call("pdf", locals())

    def html(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, column: str | None = None, nth: int | None = None, exact: bool | None = None,
        key: str | None = None, heal: bool | None = None, text: str | None = None, limit: int | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Give the markup of an element or of the page, with shadow roots, and without passwords or tokens."""
        return self._call("html", locals())

    def source(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, column: str | None = None, nth: int | None = None, exact: bool | None = None,
        key: str | None = None, heal: bool | None = None, text: str | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Name the component that made an element, in a development build of React, Vue or Svelte."""
        return self._call("source", locals())

    def eval(
        self, js: str, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Run a script in the page, and give its value. Off unless TSG_ENABLE_EVAL=1."""
        return self._call("eval", locals())

    def fallback(
        self, set: Literal["on", "off"] | None = None, *, domain: str | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Forbid or allow the debugger in native mode on a site and its subdomains, or list where it is forbidden."""
        return self._call("fallback", locals())

    def vault(
        self, op: Literal["list", "set", "get", "delete", "import", "capture"] | None = None, *,
        service: str | None = None, account: str | None = None,
        kind: Literal["password", "totp", "api"] | None = None, origin: Sequence[str] | None = None,
        secret: str | None = None, fields: Mapping[str, Any] | None = None, path: str | None = None,
        ref: str | None = None, selector: str | None = None, overwrite: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Keep passwords, TOTP seeds and API keys in the OS keychain. No operation prints one."""
        return self._call("vault", locals())

    def keychain(
        self, service: str | None = None, *, account: str | None = None,
        kind: Literal["password", "totp", "api"] | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Confirm that an item of the vault is in the keychain, without printing it."""
        return self._call("keychain", locals())

    def login(
        self, service: str | None = None, *, account: str | None = None, user_selector: str | None = None,
        pass_selector: str | None = None, totp_selector: str | None = None, submit_selector: str | None = None,
        retry: bool | None = None, expect_text: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Sign in on the open page with a stored account: the named one, or the one bound to this origin."""
        return self._call("login", locals())

    def totp(
        self, service: str | None = None, *, account: str | None = None, secret: str | None = None,
        t: float | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Give the one-time code of a stored seed, while a page of its origin is open, or of a given seed."""
        return self._call("totp", locals())

    def pace(
        self, set: Literal["fast", "slow", "human"] | None = None, *, domain: str | None = None,
        per_minute: int | None = None, per_day: int | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Set or show a site's pace and budgets, which all sessions share and restarts keep."""
        return self._call("pace", locals())

    def detect_captcha(
        self, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Say whether the page shows a wall: a CAPTCHA, a challenge page or a rate limit."""
        return self._call("detect_captcha", locals())

    def handoff(
        self, reason: str | None = None, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Give the browser to the person, for a CAPTCHA, a code or a passkey, and wait until they have finished."""
        return self._call("handoff", locals())

    def resume(
        self, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Hand the browser back, which lifts your stop and ends a `handoff`."""
        return self._call("resume", locals())

    def grants(
        self, op: Literal["list", "add", "revoke"] | None = None, *, id: str | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """List, add or revoke the controls that you always allow on a site."""
        return self._call("grants", locals())

    def audit(
        self, n: int | None = None, *, verb: str | None = None, failed: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Read the lasting log of what was done, oldest first."""
        return self._call("audit", locals())

    def api(
        self, op: Literal["providers"] | None = None, *, providers: bool | None = None, detect: str | None = None,
        service: str | None = None, account: str | None = None, path: str | None = None, url: str | None = None,
        method: Literal["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"] | None = None, body: Any | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Call a service's own API with its stored key, find out whether a site has one, or list the known ones."""
        return self._call("api", locals())

    def batch(
        self, steps: Sequence[Mapping[str, Any]], *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Run many verbs in one call, stopping at the first failure."""
        return self._call("batch", locals())

    def record_start(
        self, name: str | None = None, *, watch: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Begin to record the steps that work, to replay them later."""
        return self._call("record_start", locals())

    def record_status(
        self, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Say whether this session is recording, and how many steps it has."""
        return self._call("record_status", locals())

    def record_stop(
        self, path: str | None = None, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """End the recording and save it."""
        return self._call("record_stop", locals())

    def records(
        self, query: str | None = None, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """List the recorded jobs, with their variables."""
        return self._call("records", locals())

    def replay(
        self, path: str | None = None, *, name: str | None = None, var: Mapping[str, Any] | None = None,
        from_: int | None = None, stop_on_failure: bool | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Run a recorded job, and stop at the first step that does not do what it did before."""
        return self._call("replay", locals())

    def report(
        self, format: Literal["json", "md", "html"] | None = None, *, path: str | None = None,
        limit: int | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Write this session's actions, proofs, failures and handoffs to a file."""
        return self._call("report", locals())

    def remember(
        self, note: str | None = None, *, key: str | None = None, selector: str | None = None,
        role: str | None = None, name: str | None = None, within: str | None = None, domain: str | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Keep a note about a site, or give a target a name for `key=`."""
        return self._call("remember", locals())

    def recall(
        self, domain: str | None = None, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Show the notes and named targets that are kept for a site."""
        return self._call("recall", locals())

    def forget(
        self, key: str | None = None, *, note: str | None = None, domain: str | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Drop a named target or a note. With neither, drop all that is kept of the site, in the brain too."""
        return self._call("forget", locals())

    def advise(
        self, domain: str | None = None, *, query: str | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Gather all that is known of a site: its pace, notes, rules, lessons and procedures."""
        return self._call("advise", locals())

    def brain(
        self, op: Literal["stats", "recall", "advise", "synthesize", "learn", "procedure"] | None = None, *,
        query: str | None = None, domain: str | None = None, start_url: str | None = None, limit: int | None = None,
        min: int | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Search and tend what past runs have taught: episodes, lessons, procedures and rules."""
        return self._call("brain", locals())

    def journal(
        self, n: int | None = None, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """List the latest autonomous runs."""
        return self._call("journal", locals())

    def file_run(
        self, *, run: Mapping[str, Any], domain: str | None = None, lesson: str | None = None,
        record: str | None = None, trace: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """File a finished autonomous run in the journal and the brain. `run` calls this."""
        return self._call("file_run", locals())

    def trace(
        self, op: Literal["check"] | None = None, *, path: str | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Audit an autonomous run's claims against its proofs."""
        return self._call("trace", locals())

    def ext_setup(
        self, *, browser: str | None = None, profile: Literal["own", "fresh", "clone"] | None = None,
        launch: bool | None = None, url: str | None = None, headless: bool | None = None, userdata: str | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Prepare your own browser for Tsaagan's extension, or open a browser that has it ready."""
        return self._call("ext-setup", locals())

    def doctor(
        self, *, selftest: bool | None = None, browser: str | None = None, launch: bool | None = None,
        report: bool | None = None,
        request: Literal["accessibility", "screen-recording", "running-browser", "automation", "file-panel", "downloads"] | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Check what native mode needs on this machine, and give the fix for what is missing."""
        return self._call("doctor", locals())
