"""Run by sdk.test.js, with the URLs of a form and of another page."""

import sys
from pathlib import Path

from tsaagan import Tsaagan, TsaaganError

form, other = sys.argv[1:]

try:
    Tsaagan(daemon_cmd=["./no-such-command"]).alive()
    sys.exit("A missing command went unnoticed.")
except TsaaganError as error:
    assert "TSAAGAN_JS" in str(error)

assert Tsaagan(auto_start=False).snapshot().code == "not_started"

assert Tsaagan().totp(secret="GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", t=59_000).data == {"code": "287082"}

with Tsaagan(timeout=40) as browser:
    assert not browser.alive()
    assert browser.goto(form, "Save").verify["expectTextFound"]
    assert browser.alive() and browser.ready()
    for result in [
        browser.snapshot(True),
        browser.type("Zoë", selector="#name"),
        browser.press("End"),
        browser.fill_form([{"selector": "#city", "value": "Oslo"}]),
        browser.select(selector="#size", value="M"),
        browser.click(None, "#save", expect_text="Saved"),
        browser.wait_for(text="Saved"),
        browser.assert_state("Saved", selector_visible="#save"),
        browser.extract("Saved"),
        browser.scroll(direction="down"),
        browser.console_log(5),
        browser.network("page", 5),
        browser.screenshot(Path("shot.png"), True),
        browser.new_tab(other),
        browser.goto(form),
        browser.back(),
        browser.switch_tab(0),
        browser.close_tab(1),
        browser.tabs(),
        browser.recall("example.com"),
        browser.raw("status"),
    ]:
        assert result.ok and result.latency_ms > 0, result

    missed = browser.click("e999")
    assert not missed and missed.error and missed.hint, missed
    assert browser.type("x" * 9_000_000).code == "too_large"

assert not browser.alive()
