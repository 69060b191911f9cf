"""The practice table in a real browser, driven as a person would."""

import asyncio
import re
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

    async def command(self, name, /, **options):
        await self.click(self.page.locator("#channel-composer-input"))
        await self.page.keyboard.type(f"/{name}")
        await self.click(self.page.get_by_role("option").filter(has_text=f"/{name}").first)
        for option, value in options.items():
            await self.open_option(option)
            await self.page.keyboard.type(str(value))
            await self.page.keyboard.press("Tab")
        await self.click(self.page.get_by_role("button", name="Send"))
        await self.settled()

    async def open_option(self, option):
        field = self.page.locator(f'.command-option-input[data-option="{option}"]')
        if not await field.count():
            await self.click(self.page.locator(".command-ghost"))
            await self.click(
                self.page.get_by_role("option", name=re.compile(rf"^{option}\b")).first
            )
        await self.click(field)

    async def click(self, target):
        """Playwright would scroll to it. A person has to see it first."""
        await expect(target).to_be_in_viewport(ratio=0.9)
        await target.click()

    async def tap(self, label):
        await self.click(self.last_card.get_by_role("button", name=label).first)
        await self.settled()

    async def attack(self):
        await self.click(self.last_card.get_by_role("button", name=re.compile(r" \d+$")).first)
        await self.settled()

    async def submit(self):
        await self.click(self.form.get_by_role("button", name="Submit"))
        await self.settled()

    async def shows(self, words):
        await expect(self.last_card).to_contain_text(words)
        await expect(self.last_card.get_by_text(words).first).to_be_in_viewport()

    async def card_height(self):
        return (await self.last_card.bounding_box())["height"]

    async def settled(self):
        # The page's content policy forbids Playwright's own wait_for_function.
        async with asyncio.timeout(20):
            await asyncio.sleep(0.1)
            while not await self.page.evaluate("() => window.simcordPreview?.ready"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)


@asynccontextmanager
async def open_table(die, *, width=PHONE_WIDTH, height=844, scale=1):
    chromium = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    assert chromium, "this needs Chromium on PATH"
    async with practice_table(die) as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        size = {"width": width, "height": height}
        table = TablePage(await browser.new_page(viewport=size, device_scale_factor=scale))
        await table.page.goto(preview.url)
        await table.shows("Welcome to the practice table")
        yield table
        await browser.close()
