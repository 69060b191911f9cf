"""The practice table in a real browser, driven as a person would."""

import asyncio
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from bot.practice.table import practice_table

PHONE_WIDTH = 390
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class TablePage:
    def __init__(self, page):
        self.page = page

    @property
    def last_card(self):
        return self.page.get_by_role("article").last

    @property
    def form(self):
        return self.page.get_by_role("dialog")

    async def play_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.settled()

    async def command(self, name):
        await self.page.locator("#channel-composer-input").fill(f"/{name}")
        await self.page.get_by_role("option").filter(has_text=f"/{name}").first.click()
        await self.page.get_by_role("button", name="Send").click()
        await self.settled()

    async def tap(self, label):
        await self.last_card.get_by_role("button", name=label).first.click()
        await self.settled()

    async def submit(self):
        await self.form.get_by_role("button", name="Submit").click()
        await self.settled()

    async def shows(self, words):
        await expect(self.last_card).to_contain_text(words)

    async def settled(self):
        # The page's content policy forbids Playwright's own wait_for_function.
        async with asyncio.timeout(20):
            await asyncio.sleep(0.1)
            while not await self.page.evaluate("() => window.simcordPreview?.ready"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)


@asynccontextmanager
async def open_table(die, *, height=844, scale=1):
    chromium = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    assert chromium, "this needs Chromium on PATH"
    async with practice_table(die) as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        size = {"width": PHONE_WIDTH, "height": height}
        table = TablePage(await browser.new_page(viewport=size, device_scale_factor=scale))
        await table.page.goto(preview.url)
        await table.shows("Welcome to the practice table")
        yield table
        await browser.close()
