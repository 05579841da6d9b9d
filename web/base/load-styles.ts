const sheets = new Map<string, Promise<void>>();

/** Adds a `styles:` import to the page, once. Its URL is relative to the scripts, which share one folder. */
export function loadStyles(url: string): Promise<void> {
  const loading =
    sheets.get(url) ??
    new Promise<void>((resolve, reject) => {
      const link = document.createElement("link");
      link.rel = "stylesheet";
      link.href = new URL(url, import.meta.url).href;
      link.onload = () => resolve();
      link.onerror = () => {
        sheets.delete(url);
        link.remove();
        reject(new Error(`${url} did not load`));
      };
      document.head.append(link);
    });
  sheets.set(url, loading);
  return loading;
}
