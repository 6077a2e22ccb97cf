// A reader on one of the site's pages, who uses one of its figures. Its scenes are not drawn.
import { ready } from "./figure.js";
import { skipDrawCalls } from "./init-scripts.js";
import { site } from "./suite.js";

export class Reader {
  /** Opens the page in a new browser profile. `window.figure` is the element that `selector` finds, in every tab. */
  static async open(path, selector, options = {}) {
    const page = await site.visit("icon.svg", { reducedMotion: "reduce", ...options });
    await page.context().addInitScript(skipDrawCalls);
    await page.context().addInitScript((selector) => {
      Object.defineProperty(window, "figure", { get: () => document.querySelector(selector) });
    }, selector);
    return new Reader(page, selector).goTo(path);
  }

  constructor(page, selector) {
    this.page = page;
    this.selector = selector;
    this.figure = page.locator(selector);
  }

  /** Another tab of the same profile. */
  async newTab(path = this.page.url()) {
    return new Reader(site.watch(await this.page.context().newPage()), this.selector).goTo(path);
  }

  async goTo(path) {
    await this.page.goto(new URL(path, site.url).href);
    return this.settle();
  }

  async reload() {
    await this.page.reload();
    return this.settle();
  }

  async back() {
    await this.page.goBack();
    return this.settle();
  }

  async forward() {
    await this.page.goForward();
    return this.settle();
  }

  /** A navigation within the page tells the figure in a later task. */
  async settle() {
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
    await ready(this.page);
    return this;
  }

  read(property) {
    return this.page.evaluate((name) => window.figure.ready.then(() => window.figure[name]), property);
  }

  button(name) {
    return this.figure.getByRole("button", { name, exact: typeof name === "string" }).first();
  }

  async press(...names) {
    for (const name of names) {
      await this.button(name).click();
      await ready(this.page);
    }
  }

  /** Opens the nanobots' panel at this tab. */
  async showTab(tab) {
    if (!(await this.button(tab).isVisible())) await this.press("Details");
    await this.press(tab);
  }

  menu(name) {
    return this.figure.getByRole("combobox", { name, exact: true });
  }

  /** `option` is a value, or a pattern for a title. */
  async choose(name, option) {
    const isTitle = option instanceof RegExp;
    const value = isTitle
      ? await this.menu(name).getByRole("option", { name: option }).first().getAttribute("value")
      : option;
    await this.menu(name).selectOption(value);
    await ready(this.page);
  }

  /** The modes are tabs, or in a narrow figure a menu. */
  async showMode(title) {
    if (await this.menu("Mode").isVisible()) await this.choose("Mode", new RegExp(`^\\s*${title}\\s*$`));
    else await this.press(title);
  }

  get stage() {
    return this.figure.getByRole("application").first();
  }

  /** Does not wait afterwards, so that a reload can follow at once. */
  async type(keys) {
    await this.stage.focus();
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** `files` has each file's content by its name. */
  async openFiles(files) {
    const chosen = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(content),
    }));
    await this.figure.locator("input[type=file]").first().setInputFiles(chosen);
    await ready(this.page);
  }

  text(selector) {
    return ready(this.page)
      .then(() => this.figure.locator(selector).allInnerTexts())
      .then((texts) => texts.join("\n"));
  }

  async isVisiting() {
    return /shared/.test(await this.text(".banner.source"));
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return {
      name: download.suggestedFilename(),
      bytes: Buffer.concat(await (await download.createReadStream()).toArray()),
    };
  }

  /** The text that Share gives in this tab of its dialog. */
  async share(way = "Link") {
    await this.button("Share").click();
    await this.press(way);
    const text = await this.figure.getByRole("textbox", { name: way, exact: true }).inputValue();
    await this.page.keyboard.press("Escape");
    await this.figure.getByRole("dialog").waitFor({ state: "detached" });
    return text;
  }

  historyLength() {
    return this.page.evaluate(() => history.length);
  }
}
