"""The practice table, as a newcomer meets it in a browser, on a phone and on a desktop."""

import asyncio
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from bot.practice.evening import play
from bot.practice.page import Page
from bot.practice.table import scene

CHROMIUM = shutil.which("chromium")
needs_browser = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH, such as Debian's")
SIZES = pytest.mark.parametrize("size", [(390, 760), (1280, 800)], ids=["phone", "desktop"])
expect.set_options(timeout=20_000)


@asynccontextmanager
async def browsing(url, size=(1280, 800)):
    async with async_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        tab = await browser.new_page(viewport=dict(zip(("width", "height"), size, strict=True)))
        await tab.goto(url)
        await expect(messages(tab).last).to_be_visible()
        yield tab
        await browser.close()


@asynccontextmanager
async def practising(stage, size):
    await play(stage, scene("drokk"))
    async with (page := Page(stage, ("ann", "bob", "gm"))), browsing(page.url, size) as tab:
        yield page, tab


def messages(tab):
    return tab.locator("#channel-message-list article")


async def settled(tab):
    await tab.wait_for_function("() => window.simcordPreview.ready")
    await expect(tab.locator("#channel-composer button[type=submit]:visible")).to_be_enabled()


async def type_line(tab, line):
    await settled(tab)
    await tab.locator("#channel-composer-input").press_sequentially(line)
    await tab.keyboard.press("Enter")


@needs_browser
async def test_with_no_token_an_attack_can_be_picked_in_a_browser(host):
    host.process = await host.spawn([], asyncio.subprocess.PIPE, DISCORD_TOKEN="")
    said = (await asyncio.wait_for(host.process.stdout.readuntil(b"Ctrl-C"), 60)).decode()
    assert "There is no DISCORD_TOKEN" in said
    async with browsing(re.search(r"http://(127\.0\.0\.1|localhost)\S+", said)[0]) as tab:
        await expect(messages(tab).last).to_contain_text("The table plays everyone else")
        await tab.locator("#channel-composer-input").press_sequentially("/combat attack")
        await tab.wait_for_function("() => window.simcordPreview.commandPicker.entryKeys.length")
        await tab.keyboard.press("Enter")
        await tab.wait_for_function("() => window.simcordPreview.commandPicker.draft?.focusedOption == 'target'")
        await tab.keyboard.type("Perp 1")
        await tab.wait_for_function("() => window.simcordPreview.commandPicker.autocomplete.choiceCount == 1")
        await tab.get_by_role("option", name="Perp 1").click()
        await tab.locator("#channel-composer button[type=submit]:visible").click()
        await expect(messages(tab).filter(has_text="Kade shoots Perp 1")).to_have_count(1)
    assert await host.stop() == 0
    assert not host.db.exists()


@needs_browser
@SIZES
async def test_a_whole_line_runs_or_is_never_posted_and_the_page_follows(stage, size):
    async with practising(stage, size) as (_, tab):
        for line, answer in (
            ("/help command:combat", "/combat next"),
            ("/roll 2d6+100", "Kade rolls 2d6+100"),
            ("/gm wisper character:Kade text:a SECRET", "choose it from the list"),
            ("/gm whisper character:Kade", "That was not sent"),
            ("/sheet import file:pyproject.toml", "a file cannot be typed"),
        ):
            await type_line(tab, line)
            await expect(messages(tab).last).to_contain_text(answer)
            await expect(messages(tab).last).to_be_in_viewport()
        await tab.locator("#viewer-picker").select_option(label="gm")
        await expect(messages(tab).last).to_contain_text("Kade rolls")
        await type_line(tab, "/gm whisper character:Kade text:a SECRET: run")
        await expect(messages(tab).last).to_contain_text("A whisper for Kade")
        await expect(messages(tab).last).to_be_in_viewport()
    assert not any("SECRET" in shown for shown in stage.history("bob"))
    assert "a SECRET: run" in await stage.do("ann", "click Details", on=stage.history("ann")[-1])


async def test_play_prints_cards_and_fails_on_a_mismatch(host):
    evening = "ann: /roll expression:2d6+1 dice:3 4\r\n  shows ann rolls 2d6+1: {}\r\n"
    (host.folder / "right.txt").write_text(evening.format(8), encoding="utf-16")
    (host.folder / "wrong.txt").write_text(evening.format(9))
    right, wrong = await asyncio.gather(host.command("play", "right.txt"), host.command("play", "wrong.txt"))
    assert right[0] == 0 and "[3, 4] + 1 = 8" in right[1]
    assert wrong[0] == 1 and "wrong.txt, line 2" in wrong[1]
