// Writes a table as Markdown.

const line = (cells) => `| ${cells.join(" | ")} |\n`;

export function markdown({ title, note, columns, rows }) {
  const table = [columns, columns.map(() => "---"), ...rows].map(line).join("");
  return `### ${title}\n\n${note ? `${note}\n\n` : ""}${table}`;
}
