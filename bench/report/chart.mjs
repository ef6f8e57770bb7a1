// Draws panels of bars as SVG. It has no background, and its colours suit a light or a dark one.

const [WIDTH, LABELS, LONGEST_BAR, ROW, GAP] = [720, 240, 390, 22, 20];
const [OURS, THEIRS, TEXT] = ["#2f81f7", "#9aa3ad", "#737c87"];

const escape = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const text = (x, y, content, attributes = "") => `<text x="${x}" y="${y + 15}"${attributes}>${escape(content)}</text>`;

/** A panel is `{ title, unit, values }`, and has its own scale. `values` maps labels to figures. */
export function chart(panels) {
  const shapes = [];
  let y = 8;
  for (const { title, unit, values } of panels) {
    shapes.push(text(8, y, title, ' font-size="14" font-weight="600"'));
    y += ROW + 2;
    const longest = Math.max(...Object.values(values));
    for (const [label, value] of Object.entries(values)) {
      const isOurs = label === "tailloop";
      const emphasis = isOurs ? ` fill="${OURS}" font-weight="600"` : "";
      const width = Math.max(2, Math.round((LONGEST_BAR * value) / longest));
      shapes.push(
        text(LABELS - 8, y, label, ` text-anchor="end"${emphasis}`),
        `<rect x="${LABELS}" y="${y + 3}" width="${width}" height="15" rx="2" fill="${isOurs ? OURS : THEIRS}"/>`,
        text(LABELS + width + 8, y, unit(value), emphasis),
      );
      y += ROW;
    }
    y += GAP;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y}" viewBox="0 0 ${WIDTH} ${y}" role="img"
  font-family="system-ui, sans-serif" font-size="13" fill="${TEXT}">
<title>Times of tailloop and its peers. Shorter is faster.</title>
${shapes.join("\n")}
</svg>
`;
}
