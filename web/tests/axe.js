// Checks what is on show with axe-core.

import axe from "axe-core";

/** Each fault is a line that names its rule and its element. It works in a tab of either browser. */
export async function faultsOf(page, where) {
  if (await page.evaluate(() => !window.axe)) {
    await page.evaluate(`${axe.source}; undefined`);
  }
  const { violations } = await page.evaluate(async () => {
    // Text that is still fading in would seem too faint.
    document.getAnimations().forEach((animation) => animation.cancel());
    const { violations } = await window.axe.run({
      resultTypes: ["violations"],
      rules: { "target-size": { enabled: true } },
    });
    return { violations };
  });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${where}: ${id}: ${html.slice(0, 100)} ${failureSummary}`),
  );
}
