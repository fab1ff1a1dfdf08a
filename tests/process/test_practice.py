"""The practice table, as a newcomer meets it."""

import asyncio
import re
import shutil

import pytest
from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium")


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH, such as Debian's")
async def test_with_no_token_an_attack_can_be_typed_in_a_browser(host):
    host.process = await host.spawn([], asyncio.subprocess.PIPE, DISCORD_TOKEN="")
    said = (await asyncio.wait_for(host.process.stdout.readuntil(b"Ctrl-C"), 60)).decode()
    assert "There is no DISCORD_TOKEN" in said
    async with async_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        page = await browser.new_page()
        await page.goto(re.search(r"http://(127\.0\.0\.1|localhost)\S+", said)[0])
        timeline = page.locator("#channel-message-list")
        await expect(timeline).to_contain_text("Welcome to the practice table", timeout=30_000)
        await page.locator("#channel-composer-input").press_sequentially("/combat attack")
        await page.wait_for_function("() => window.simcordPreview.commandPicker.entryKeys.length")
        await page.keyboard.press("Enter")
        await page.wait_for_function("() => window.simcordPreview.commandPicker.draft?.focusedOption == 'target'")
        await page.keyboard.type("Perp 1")
        await page.wait_for_function("() => window.simcordPreview.commandPicker.autocomplete.choiceCount == 1")
        await page.get_by_role("option", name="Perp 1").click()
        await page.locator("#channel-composer button[type=submit]:visible").click()
        await expect(timeline).to_contain_text(re.compile("Kade shoots Perp 1: (hit|miss)"), timeout=30_000)
        await browser.close()
    assert await host.stop() == 0
    assert not host.db.exists()


async def test_play_prints_cards_and_fails_on_a_mismatch(host):
    evening = "ann: /roll expression:2d6+1 dice:3 4\r\n  shows ann rolls 2d6+1: {}\r\n"
    (host.folder / "right.txt").write_text(evening.format(8), encoding="utf-16")
    (host.folder / "wrong.txt").write_text(evening.format(9))
    right, wrong = await asyncio.gather(host.command("play", "right.txt"), host.command("play", "wrong.txt"))
    assert right[0] == 0 and "[3, 4] + 1 = 8" in right[1]
    assert wrong[0] == 1 and "wrong.txt, line 2" in wrong[1]
