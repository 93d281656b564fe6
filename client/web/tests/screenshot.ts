// Makes the picture of the page for the README: a review of a game between two bots.
import { expect, test } from "./support/fixtures";
import { analysis, card } from "./support/page";

const MOVES =
  "38,6,57,3,23,49,55,15,18,35,50,26,47,9,33,41,17,29,24,39,1,10,45,0,54,36,53,2,27,30," +
  "16,21,56,22,51,52,19,42,43,20,25,48,58,28,59,34,4,8,13,14,40,46,5,31,32,7,12,44,11,37";

test("a picture of a review", async ({ page }) => {
  await page.goto(`#boxes?size=5x5&review=1&values=1&chains=1&at=36&moves=${MOVES}`);
  await expect(analysis(page)).toContainText("Proven");
  await expect(card(page, "Review")).toContainText("Think longer");
  await page.screenshot({ path: "dist/page.png", animations: "disabled" });
});
