function escaped(text: string): string {
  return text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A page without scripts that says one thing. `links` are addresses by their labels. */
export function messagePage(message: string, links: Record<string, string> = {}): string {
  const anchors = Object.entries(links).map(
    ([label, href]) => `<p><a href="${escaped(href)}">${escaped(label)}</a></p>`,
  );
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`;
  return `<!doctype html>${policy}<p role="alert">${escaped(message)}</p>${anchors.join("")}`;
}
