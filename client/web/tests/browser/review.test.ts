// Opening and reviewing saved games. On 2x2 an outer edge wins 3 to 1 and an inner one only draws
// (David Wilson), so a game that opens with 4-5 has thrown away one box and the win.
import { expect, test } from "../support/fixtures";
import { analysis, bring, button, card, draw, moves, status } from "../support/page";

const INNER_OPENING = "# Dots and Boxes 2x2, classic rules\n4-5 1-2";

test.use({ callsMayFail: true });

test.beforeEach(async ({ page }) => {
  await page.goto("#boxes?size=1x1");
});

test("a pasted game is reviewed, and its mistake can be tried again", async ({ page }) => {
  await bring(page, INNER_OPENING);
  const mistake = page.getByRole("list", { name: "Mistakes" }).getByRole("listitem").first();
  await expect(mistake).toContainText(
    /4-5\?\?.*It lost 1 box and changed the result\. \w+.{20,}\./,
  );

  const chart = page.getByRole("slider", { name: "Chart of the lead" });
  await chart.press("ArrowLeft");
  await expect(chart).toHaveAttribute("aria-valuetext", "Move 1, A’s lead 0");
  await expect(page.getByRole("button", { name: /suggested$/ })).toHaveCount(1);

  await button(page, "Try again at move 1").click();
  const attempt = card(page, "Another try at move 1");
  await expect(page.getByRole("button", { name: /suggested$/ })).toHaveCount(0);
  await draw(page, "2-5");
  await expect(attempt).toContainText("Loses 1 box");
  await button(page, "Start over").click();
  await draw(page, "2-3");
  await page.reload();
  await expect(attempt).toContainText("A best move");

  await button(page, "Back to the review").click();
  await expect(mistake).toContainText("4-5");
  await page.goBack();
  await button(page, "Play the bot").click();
  await expect(status(page)).toHaveText(/^B drew .* Your move$/);
  await expect(moves(page).first()).toContainText("2-3");
});

test("a dropped file may be UTF-16, and may hold several games", async ({ page }) => {
  const games = `${INNER_OPENING}\n# Dots and Boxes 2x3, classic rules\n1-2 2-3 3-4`;
  await bring(page, Buffer.from(`\uFEFF${games}`, "utf16le"));
  await expect(page.getByRole("dialog")).toContainText("<i>game</i>.txt");
  await page.getByLabel("There are 2 games. Which one?").fill("2");
  await button(page, "Open").click();
  await expect(page.getByRole("group", { name: "Grid of 2 by 3 boxes" })).toBeVisible();
  await expect(moves(page)).toHaveCount(3);

  await button(page, "Another of its games").click();
  await page.getByLabel("Which one?").fill("1");
  await button(page, "Open").click();
  await expect(moves(page)).toHaveCount(2);
});

test("the dialog asks for what a game does not say", async ({ page }) => {
  await button(page, "Open a saved game").click();
  await page.getByLabel("The game’s text").fill("6\n7\n2\n3\n1\n5\n");
  await button(page, "Open").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("“Dot pairs” or “OpenSpiel”");
  await expect(dialog.getByRole("alert")).not.toContainText(/--|_|text:/);

  await dialog.getByLabel("Format").selectOption("OpenSpiel");
  await dialog.getByLabel("Rows").selectOption("3");
  await dialog.getByLabel("Columns").selectOption("3");
  await button(page, "Open").click();
  await expect(moves(page)).toHaveCount(6);
  await expect(analysis(page)).toContainText("it ends 5 to 4");
});

test("a bare position keeps its scores and its mover", async ({ page }) => {
  await bring(page, "┌───┬╴ ╶┐\n│ 2 │\n├───┼╴ ╶┤\n\n└╴ ╶┴───┘");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("“To move”");
  await dialog.getByLabel("To move").selectOption("Second (B)");
  await button(page, "Open").click();
  await expect(status(page)).toHaveText("B to move");
  await page.reload();
  await expect(page.getByLabel("B’s boxes")).toHaveText("1");
  await expect(page.locator(".box")).toHaveText("B");
  await expect(analysis(page)).toContainText("Proven");
});

test("pasted markup stays text, and a huge file is not sent", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await bring(page, markup);
  await expect(page.getByRole("alert")).toContainText("<img src=x");
  await expect(page.getByLabel("The game’s text")).toHaveValue(markup);
  await expect(page.locator("main img")).toHaveCount(0);

  const file = { name: "huge.txt", mimeType: "text/plain", buffer: Buffer.alloc(2 ** 20 + 1, "1") };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.getByRole("alert")).toContainText("over 1 MiB");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(button(page, "Open a saved game")).toBeVisible();
});
