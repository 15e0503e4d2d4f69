// Inspects the page in each <iframe>, and replaces the body with what is wrong with them.

function luminance(colour) {
  const linear = (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4;
  const [red, green, blue] = colour.match(/[\d.]+/g).map(linear);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const paperOf = (page) => luminance(getComputedStyle(page.body).backgroundColor);
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;

function* faultsOfChart(chart, paper) {
  const frame = chart.getBoundingClientRect();
  const earlier = [];
  for (const label of chart.querySelectorAll("text")) {
    const box = label.getBoundingClientRect();
    const style = getComputedStyle(label);
    const ink = luminance(style.color);
    const text = label.textContent;
    if (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom)
      yield `${text} is cut off`;
    if (earlier.some((other) => overlap(box, other))) yield `${text} collides`;
    if ((parseFloat(style.fontSize) * frame.width) / chart.viewBox.baseVal.width < 11) yield `${text} is small`;
    if ((Math.max(ink, paper) + 0.05) / (Math.min(ink, paper) + 0.05) < 7) yield `${text} is faint`;
    earlier.push(box);
  }
}

function* faultsOfPage(page) {
  const root = page.documentElement;
  if (root.scrollWidth > root.clientWidth) yield "it scrolls sideways";
  if (page.querySelector("script, link, [href], [src]:not([src^='data:'])")) yield "it is not self-contained";
  const charts = [...page.querySelectorAll("svg[role=img]")].filter((chart) => chart.getClientRects().length > 0);
  if (charts.length === 0) yield "it shows no chart";
  for (const chart of charts) yield* faultsOfChart(chart, paperOf(page));
}

addEventListener("load", () => {
  const pages = [...document.querySelectorAll("iframe")].map((frame) => frame.contentDocument);
  const faults = pages.flatMap((page, index) => [...faultsOfPage(page)].map((fault) => `page ${index}: ${fault}`));
  const tone = paperOf(pages[0]) > 0.5 ? "light" : "dark";
  document.body.textContent = `${pages.length} ${tone} pages, with faults: ${JSON.stringify(faults)}`;
});
