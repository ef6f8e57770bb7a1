// Stock Chromium and Firefox, which reach nothing but the tests' servers.
import { after, before, describe, test } from "node:test";
import { library } from "./libraries.mjs";

const puppeteer = library("puppeteer-core");

const LAUNCH = {
  Chromium: {
    browser: "chrome",
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  Firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    extraPrefsFirefox: {
      "app.normandy.enabled": false,
      "app.update.auto": false,
      "browser.region.network.url": "",
      "datareporting.healthreport.uploadEnabled": false,
      "datareporting.policy.dataSubmissionEnabled": false,
      "dom.push.connection.enabled": false,
      "extensions.systemAddon.update.enabled": false,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "toolkit.telemetry.enabled": false,
      "toolkit.telemetry.unified": false,
      // Puppeteer puts all pages in one process. Users have them apart.
      "fission.webContentIsolationStrategy": 1,
    },
  },
};

export const launch = (name) => puppeteer.launch({ ...LAUNCH[name], defaultViewport: { width: 1200, height: 720 }, timeout: 120_000 });

/** Calls `define` for each browser, with a `test` whose body is given a new tab. */
export function inEachBrowser(define) {
  for (const name of Object.keys(LAUNCH)) {
    describe(name, () => {
      let browser;
      before(async () => (browser = await launch(name)));
      after(() => browser?.close());

      const testInTab = (title, body) =>
        test(title, async (context) => {
          const page = await browser.newPage();
          page.setDefaultTimeout(60_000);
          context.after(() => page.close());
          await body(page);
        });
      define(testInTab, name);
    });
  }
}
