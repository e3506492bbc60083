// Uses the page in Chromium as a visitor would.   page.js CHROMIUM URL HASH_OF_SEED_3 SCREENSHOT
const assert = require("assert");
const {chromium} = require("playwright-core");

const [executablePath, url, hash, screenshot] = process.argv.slice(2);
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

async function visit(page) {
    const picture = () => page.$eval("#globe", globe => globe.toDataURL());
    const says = (id, words) => page.locator(id, {hasText: words}).waitFor({timeout: 120000});
    const redraws = async action => {
        const before = await picture();
        await action();
        for (let tries = 0; await picture() === before; tries++) {
            assert(tries < 600, "the globe did not change");
            await page.waitForTimeout(50);
        }
    };
    await page.goto(url);
    await page.locator("#progress[value^='0.']").waitFor({timeout: 120000});
    await says("#status", hash);
    await says("#legend", "biome");
    await redraws(async () => {
        const {x, y} = await page.locator("#globe").boundingBox();
        await page.mouse.move(x + 300, y + 300);
        await page.mouse.down();
        await page.mouse.move(x + 380, y + 280, {steps: 2});
        await page.mouse.up();
    });
    await page.screenshot({path: screenshot});
    await redraws(() => page.selectOption("#layer", "temperature"));
    await redraws(() => page.click("#formula-form button"));

    await page.fill("#formula", "1 +\n fbn()");
    await page.click("#formula-form button");
    await says("#fault", "line 2");
    await page.fill("#seed", "<i>Zoë</i>");
    await page.click("#seed-form button");
    await says("#status", "Seed <i>Zoë</i>:");
    assert.strictEqual(await page.locator("i").count(), 0);
}

(async () => {
    const browser = await chromium.launch({executablePath, args: QUIET});
    const page = await browser.newPage({viewport: {width: 1120, height: 704}}), faults = [];
    page.on("pageerror", error => faults.push(error.message));
    try {
        await visit(page);
    } finally {
        await browser.close();
    }
    assert.deepStrictEqual(faults, []);
    console.log("page: it forms the same planet, turns, switches layers and takes formulas");
})();
