// The page by keyboard, on a phone, in the dark, and from a bad link.
import type { Page } from "@playwright/test";

import { expect, test } from "../support/fixtures";
import { analysis, cell, edge, moves, status } from "../support/page";

async function press(page: Page, keys: string) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

test("both boards are played by keyboard alone", async ({ page }) => {
  await page.goto("#boxes?size=2x2");
  await expect(status(page)).toHaveText("A to move");
  await press(page, "Tab Tab Tab Tab");
  await expect(edge(page, "1-2")).toBeFocused();
  await press(page, "Enter ArrowRight ArrowDown ArrowDown Space ArrowUp ArrowLeft Enter");
  await expect(moves(page)).toHaveText([/1-2$/, /5-6$/, /1-4$/]);
  await press(page, "u p");
  await expect(status(page)).toHaveText("A drew 1-2. B to move");
  await press(page, "Tab");
  await expect(page.getByRole("button", { name: "Undo" })).toBeFocused();

  await page.goto("#pegs?shape=triangle15&rules=free-removal");
  await cell(page, 1).focus();
  await press(page, "ArrowDown ArrowDown ArrowLeft Enter ArrowUp ArrowUp Enter Delete");
  await expect(moves(page)).toHaveText([/4-1\+1$/, /1 off$/]);
});

test("a damaged or hostile link says so, and leads to a fresh start", async ({ page }) => {
  const markup = encodeURIComponent("<img src=//elsewhere.invalid onerror=alert(1)>");
  for (const address of [
    `#${markup}`,
    `#pegs?shape=${markup}`,
    "#levels?pegs=%E0%A4%A",
    "#boxes?moves=3,3",
  ]) {
    await page.goto("#boxes?size=1x1");
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText("This link is damaged");
  }
  await page.getByRole("link", { name: "Start afresh" }).click();
  await expect(status(page)).toHaveText("Your move");
});

test("each tab leads back to where its page was left", async ({ page }) => {
  await page.goto("#boxes?size=2x2");
  await edge(page, "1-2").click();
  await page.getByRole("link", { name: "Pegs", exact: true }).click();
  await expect(page).toHaveTitle("Pegs · pegbox");
  await expect(analysis(page)).toContainText("Can be won");
  await page.getByRole("link", { name: "Dots and Boxes" }).click();
  await expect(moves(page)).toHaveCount(1);
});

test.describe("on a phone", () => {
  test.use({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
    contextOptions: { reducedMotion: "reduce" },
  });

  test("nothing is wider than the screen, and the boards take taps", async ({ page }) => {
    async function expectToFit() {
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    await page.goto("#levels?shape=hex19&count=3&pegs=4&solutions=1");
    await expect(status(page)).toContainText("3 levels");
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
    await expectToFit();

    await page.goto("#boxes?size=3x3&review=1&values=1&moves=0,3,12,1");
    await expect(page.getByRole("list", { name: "Mistakes" })).toBeVisible();
    await expectToFit();
    await edge(page, "2-6").tap();
    await expect(status(page)).toContainText("A drew 2-6 and won 1 box");
    expect((await page.getByRole("group", { name: /^Grid/ }).boundingBox())?.width).toBeGreaterThan(
      320,
    );

    await page.goto("#pegs?shape=triangle15");
    await cell(page, 4).tap();
    await cell(page, 1).tap();
    await expect(page.locator(".peg.landing")).toHaveCSS("animation-name", "none");
    await expect(moves(page)).toHaveCount(1);
    await expectToFit();
  });
});
