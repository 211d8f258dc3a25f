# Generated from the verb table by `npm run generate`. Do not edit.
from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Literal, Mapping, Sequence

from ._result import TsaaganResult

NEED_NO_BROWSER = {
    "start",
    "status",
    "stop",
    "doctor",
}


class Verbs(ABC):
    @abstractmethod
    def _call(self, action: str, parameters: Mapping[str, Any]) -> TsaaganResult: ...

    def start(
        self, mode: Literal["fresh", "native", "extension", "live", "clone", "auto"] | None = None, *,
        browser: str | None = None, launch: bool | None = None, headless: bool | None = None,
        ephemeral: bool | None = None, userdata: str | None = None, profile: str | None = None,
        cdp: str | None = None, proxy: str | None = None, timezone: str | None = None, port: int | None = None,
        timeout: float | None = None, session: str | None = None,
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
        wait_until: Literal["domcontentloaded", "load"] | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Open an address. In a person's browser, the first `goto` opens a tab of its own."""
        return self._call("goto", locals())

    def back(
        self, *, expect_text: str | None = None, expect_gone: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Go back in the history."""
        return self._call("back", locals())

    def forward(
        self, *, expect_text: str | None = None, expect_gone: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Go forward in the history."""
        return self._call("forward", locals())

    def reload(
        self, *, expect_text: str | None = None, expect_gone: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Load the page again."""
        return self._call("reload", locals())

    def handle_dialog(
        self, accept: bool, *, text: str | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Answer the open alert, confirm, prompt or leave-page dialog. With none open, set the answer for the next one."""
        return self._call("handle_dialog", locals())

    def snapshot(
        self, full: bool | None = None, *, interactive: bool | None = None, selector: str | None = None,
        page: int | None = None, diff: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Show the page as lines of text and controls, with refs to act on."""
        return self._call("snapshot", locals())

    def find(
        self, text: str | None = None, *, selector: str | None = None, role: str | None = None,
        name: str | None = None, label: str | None = None, within: str | None = None, limit: int | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Search the whole page by text, role or selector, and get refs."""
        return self._call("find", locals())

    def extract(
        self, query: str | None = None, *, format: Literal["text", "markdown"] | None = None,
        selector: str | None = None, page: int | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Read the text of the page, or of a part of it, with its tables as rows."""
        return self._call("extract", locals())

    def click(
        self, ref: str | None = None, selector: str | None = None, text: str | None = None,
        expect_text: str | None = None, expect_gone: str | None = None, *, target: str | None = None,
        som: int | None = None, i: int | None = None, role: str | None = None, name: str | None = None,
        label: str | None = None, within: str | None = None, heal: bool | None = None,
        button: Literal["left", "right", "middle"] | None = None, right: bool | None = None,
        double: bool | None = None, modifiers: Sequence[str] | None = None, new_tab: bool | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Click an element, and report what that changed."""
        return self._call("click", locals())

    def click_xy(
        self, x: float, *, y: float, button: Literal["left", "right", "middle"] | None = None,
        right: bool | None = None, double: bool | None = None, modifiers: Sequence[str] | None = None,
        new_tab: bool | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Click at a point of the viewport."""
        return self._call("click_xy", locals())

    def hover(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, heal: bool | None = None, text: str | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Rest the pointer on an element, and report what that revealed."""
        return self._call("hover", locals())

    def drag(
        self, from_: str | None = None, *, from_selector: str | None = None, to: str | None = None,
        to_selector: str | None = None, to_x: float | None = None, to_y: float | None = None, dx: float | None = None,
        dy: float | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Drag an element onto another, to a point, or by a distance."""
        return self._call("drag", locals())

    def scroll(
        self, direction: Literal["down", "up", "left", "right"] | None = None, *, pages: float | None = None,
        pixels: float | None = None, to_text: str | None = None, target: str | None = None, ref: str | None = None,
        som: int | None = None, i: int | None = None, selector: str | None = None, role: str | None = None,
        name: str | None = None, label: str | None = None, within: str | None = None, heal: bool | None = None,
        text: str | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Scroll the page or the pane around a target, or bring a text or a target into view."""
        return self._call("scroll", locals())

    def type(
        self, text: str, ref: str | None = None, selector: str | None = None, submit: bool | None = None,
        expect_text: str | None = None, *, target: str | None = None, som: int | None = None, i: int | None = None,
        role: str | None = None, name: str | None = None, label: str | None = None, within: str | None = None,
        heal: bool | None = None, clear: bool | None = None, slowly: bool | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Replace the text of a field, or of the focused one, and read it back."""
        return self._call("type", locals())

    def type_human(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, heal: bool | None = None, text: str, submit: bool | None = None,
        clear: bool | None = None, slowly: bool | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """As `type`, key by key, at a pace that a person can follow."""
        return self._call("type_human", locals())

    def paste(
        self, text: str, *, target: str | None = None, ref: str | None = None, som: int | None = None,
        i: int | None = None, selector: str | None = None, role: str | None = None, name: str | None = None,
        label: str | None = None, within: str | None = None, heal: bool | None = None, submit: bool | None = None,
        clear: bool | None = None, slowly: bool | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Paste text into a field, or at the caret, and read it back. The clipboard is put back."""
        return self._call("paste", locals())

    def press(
        self, keys: str, *, target: str | None = None, ref: str | None = None, som: int | None = None,
        i: int | None = None, selector: str | None = None, role: str | None = None, name: str | None = None,
        label: str | None = None, within: str | None = None, heal: bool | None = None, text: str | None = None,
        expect_text: str | None = None, expect_gone: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Press keys, on a target or wherever the focus is."""
        return self._call("press", locals())

    def key_human(
        self, keys: str, *, target: str | None = None, ref: str | None = None, som: int | None = None,
        i: int | None = None, selector: str | None = None, role: str | None = None, name: str | None = None,
        label: str | None = None, within: str | None = None, heal: bool | None = None, text: str | None = None,
        expect_text: str | None = None, expect_gone: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """The same as `press`."""
        return self._call("key_human", locals())

    def fill_form(
        self, fields: Sequence[Mapping[str, Any]], *, submit: bool | None = None, expect_text: str | None = None,
        expect_gone: str | None = None, expect_url: str | None = None, confirm: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Fill several fields of any kind, read them all back, and optionally submit."""
        return self._call("fill_form", locals())

    def select(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, heal: bool | None = None, text: str | None = None, value: str | None = None,
        values: Sequence[str] | None = None, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Choose an option of a list or a combobox, by its value or label."""
        return self._call("select", locals())

    def check(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, heal: bool | None = None, text: str | None = None, checked: bool | None = None,
        expect_text: str | None = None, expect_gone: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Tick or clear a checkbox or a switch, or choose a radio button."""
        return self._call("check", locals())

    def upload_file(
        self, target: str | None = None, *, ref: str | None = None, som: int | None = None, i: int | None = None,
        selector: str | None = None, role: str | None = None, name: str | None = None, label: str | None = None,
        within: str | None = None, heal: bool | None = None, text: str | None = None, path: Sequence[str],
        expect_text: str | None = None, expect_gone: str | None = None, expect_url: str | None = None,
        confirm: bool | None = None, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Give files to a file input, to the button that opens one, or to a drop zone."""
        return self._call("upload_file", locals())

    def wait_for(
        self, text: str | None = None, *, gone: str | None = None, selector: str | None = None,
        url: str | None = None, networkidle: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Wait until all the stated conditions hold."""
        return self._call("wait_for", locals())

    def assert_state(
        self, text: str | None = None, url: str | None = None, selector_visible: str | None = None, *,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Check the page as it is now, and fail unless all the stated conditions hold."""
        return self._call("assert", locals())

    def tabs(
        self, filter: str | None = None, *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """List the tabs. The active one is the one that this session works on."""
        return self._call("tabs", locals())

    def switch_tab(
        self, index: int | None = None, *, id: str | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Work on another tab."""
        return self._call("switch_tab", locals())

    def new_tab(
        self, url: str | None = None, *, expect_text: str | None = None, expect_gone: str | None = None,
        expect_url: str | None = None, confirm: bool | None = None, timeout: float | None = None,
        session: str | None = None,
    ) -> TsaaganResult:
        """Open a tab and work on it."""
        return self._call("new_tab", locals())

    def close_tab(
        self, index: int | None = None, *, id: str | None = None, timeout: float | None = None,
        session: str | None = None,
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

    def batch(
        self, steps: Sequence[Mapping[str, Any]], *, timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Run many verbs in one call, stopping at the first failure."""
        return self._call("batch", locals())

    def doctor(
        self, *, selftest: bool | None = None, browser: str | None = None, launch: bool | None = None,
        timeout: float | None = None, session: str | None = None,
    ) -> TsaaganResult:
        """Check what native mode needs on this machine, and give the fix for what is missing."""
        return self._call("doctor", locals())
